// `npm start`: shows the main job on the example, in the terminal, as a web page and in VS Code.
import { spawnSync } from 'node:child_process';
import { closeSync, cpSync, existsSync, mkdirSync, openSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectRoot } from './project.mjs';

const EXAMPLE = 'examples/warehouse';
const FILE_TO_OPEN = `${EXAMPLE}/gold/fct_order_line.sql`;
/** Syncing into a copy keeps the example as it is committed. */
const SYNCED = 'out/warehouse';
const PAGE = 'out/lineage.html';
const onWindows = process.platform === 'win32';

/** With `file`, the output goes there. */
function show(heading, command, { file, root = EXAMPLE } = {}) {
  const args = ['dist/cli.js', ...command, '--root', root];
  console.log(`\n${heading}\n$ node ${args.join(' ')}${file ? ` > ${file}` : ''}\n`);
  const output = file ? create(join(projectRoot, file)) : 'inherit';
  const { status } = spawnSync(process.execPath, args, { cwd: projectRoot, stdio: ['inherit', output, 'inherit'] });
  if (file) closeSync(output);
  if (status !== 0) process.exit(status ?? 1);
}

function create(path) {
  mkdirSync(dirname(path), { recursive: true });
  return openSync(path, 'w');
}

function isOnPath(program) {
  const file = onWindows ? `${program}.cmd` : program;
  return (process.env.PATH ?? '').split(delimiter).some((folder) => folder && existsSync(join(folder, file)));
}

function openVsCode() {
  const args = [`--extensionDevelopmentPath=${projectRoot}`, EXAMPLE, FILE_TO_OPEN];
  const options = { cwd: projectRoot, stdio: 'inherit' };
  // On Windows `code` is a batch file, which only a shell can run.
  const { status } = onWindows
    ? spawnSync(`code ${args.map((arg) => `"${arg}"`).join(' ')}`, { ...options, shell: true })
    : spawnSync('code', args, options);
  return status === 0;
}

show('Where does gold.fct_order_line.amount_eur come from?', ['upstream', 'gold.fct_order_line.amount_eur']);
show('Which values in gold are hard-coded?', ['literals']);

rmSync(join(projectRoot, SYNCED), { recursive: true, force: true });
cpSync(join(projectRoot, EXAMPLE), join(projectRoot, SYNCED), { recursive: true });
const inCopy = { root: SYNCED };
show(
  'Add what the warehouse recorded, in a copy of the example.',
  ['sync', 'databricks', '--from', `${EXAMPLE}/exports`],
  inCopy,
);
show(
  'Who uses amount_eur, in the code or outside it?',
  ['downstream', 'gold.fct_order_line.amount_eur', '--depth', '1'],
  inCopy,
);
console.log(`\nTo see where the code and the warehouse disagree: node dist/cli.js drift --root ${SYNCED}`);

show('What does it look like?', ['graph', '--format', 'html'], { file: PAGE });
console.log(`Open the interactive graph in a browser: ${pathToFileURL(join(projectRoot, PAGE))}`);

if (isOnPath('code') && openVsCode()) {
  console.log('\nVS Code is opening the example with the extension loaded. Hover over amount_eur.');
} else {
  console.log(`
To see this in the editor, open this folder in VS Code and press F5. Or put a working \`code\` on PATH ("Shell Command:
Install 'code' command in PATH" in VS Code's command palette) and run npm start again.
Then hover over amount_eur in ${FILE_TO_OPEN}.`);
}
