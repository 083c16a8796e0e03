import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { folderWith } from '../host/temporary-folder';
import { run, runJson, SHOP } from './run';

const COMMANDS = [
  'upstream',
  'downstream',
  'graph',
  'literals',
  'check',
  'impact',
  'dead-ends',
  'sync',
  'sources',
  'drift',
  'forget',
  'publish',
  'evidence',
  'trace',
  'install-hook',
  'lsp',
];

test('--help names every command, and the exit statuses', () => {
  const { status, stdout } = run({}, '--help');
  expect(status).toBe(0);
  const commands = /Commands:\n(.*?)\n\n/s.exec(stdout)?.[1].match(/(?<=^ {2})[\w-]+/gm);
  expect(commands).toEqual(COMMANDS);
  expect(stdout).toContain('0 fine, 1 findings that fail the check, 2 could not run');
});

test('--help fits a terminal of 80 columns', () => {
  expect(run({}, '--help').lines.filter((line) => line.length > 80)).toEqual([]);
});

test.each(COMMANDS)('%s --help gives an example', (command) => {
  const { status, stdout } = run({}, command, '--help');
  expect(status).toBe(0);
  expect(stdout).toMatch(new RegExp(`Examples?:\n  lineage-lens ${command}`));
});

test("--version is the package's", () => {
  expect(run({}, '--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
});

test('with no command it shows the usage and exits 2', () => {
  expect(run({})).toMatchObject({ status: 2, stdout: '', stderr: expect.stringContaining('Usage: lineage-lens') });
});

test.each([
  [['upstrem', 'x'], 'Did you mean upstream?'],
  [['upstream'], "missing required argument 'name'. Add --help"],
  [['upstream', 'sale', '--depth', '0'], 'Give a whole number, 1 or more.'],
  [['graph', '--format', 'xml'], 'text, json'],
  [['check', '--fail-on', 'loud'], 'error, warning, information, hint'],
  [['check', '.'], 'Give a folder with --root.'],
  [['impact', 'silver.sale'], 'Give a table or column with --drop'],
  [['upstream', 'silver.sale', 'amount'], 'Give one name, as table.column'],
  [['--root', '.', 'graph'], 'Put it after the command.'],
  [['graph', '.'], '"." is a folder, not a table or column. To analyse it, use --root .'],
  [['upstream', 'gold.sql'], '"gold.sql" is a file'],
  [['lsp'], "'--stdio'"],
  [['graph', '--root', 'nowhere'], 'no such file or directory. Give --root a folder'],
  [['graph', '--root', 'gold.sql'], 'not a directory'],
  [['graph', '--dialect', 'cobol'], 'databricks'],
  [['upstream', 'gold.revenu'], 'gold.revenue'],
  [['upstream', 'sale'], /bronze\.sale.*silver\.sale/],
])('%j exits 2 with one line that helps', (args, cure) => {
  const { status, stdout, stderr } = run(SHOP, ...args);
  expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
  expect(stderr).toMatch(/^error: .*\n$/);
  expect(stderr).toMatch(cure);
});

test('a misspelt key in the configuration stops the command', () => {
  expect(run({ ...SHOP, 'lineage-lens.yml': '# ours\nexclud: [old/]\n' }, 'graph')).toMatchObject({
    status: 2,
    stderr: 'error: lineage-lens.yml:2: Unknown key "exclud". The nearest is "exclude".\n',
  });
});

test('--dialect wins over the configuration', () => {
  const root = folderWith({ ...SHOP, 'lineage-lens.yml': 'dialect: cobol' });
  expect(run(root, 'graph')).toMatchObject({ status: 2, stderr: expect.stringContaining('cobol') });
  expect(run(root, 'graph', '--dialect', 'databricks').status).toBe(0);
});

test("--root picks the folder, with that folder's configuration and ignore file", () => {
  const files = {
    'beside.sql': 'CREATE TABLE beside (a INT)',
    'dwh/lineage-lens.yml': 'defaultCatalog: prod\nexclude: [old/]',
    'dwh/.gitignore': 'scratch.sql',
    'dwh/scratch.sql': 'CREATE TABLE s.scratch (a INT)',
    'dwh/old/t.sql': 'CREATE TABLE s.old (a INT)',
    'dwh/new/t.SQL': 'CREATE TABLE s.kept (a INT)',
  };
  expect(runJson(files, 'graph', '--root', 'dwh').tables).toMatchObject([{ name: 'prod.s.kept', file: 'new/t.SQL' }]);
});

test('a table may be called as a folder is', () => {
  expect(run({ 'orders/t.sql': 'CREATE TABLE orders (id INT)' }, 'graph', 'orders').status).toBe(0);
});

test.each(['lineage-lens.yml', 'dbt_project.yml', 'databricks.yml'])('a root below a %s gets a warning', (file) => {
  const files = { [file]: '{}', 'models/marts/t.sql': 'SELECT 1' };
  const { status, stderr } = run(files, 'graph', '--root', 'models/marts');
  expect(status).toBe(0);
  expect(stderr).toMatch(/^warning: .* is above the folder that is analysed, so it is not read\..* --root .*\n$/);
  expect(stderr).toContain(file);
});

test.each(['own/lineage-lens.yml', 'own/.git/HEAD'])('a root that holds %s is a project of its own', (file) => {
  const files = { 'databricks.yml': '{}', [file]: '', 'own/t.sql': 'SELECT 1' };
  expect(run(files, 'graph', '--root', 'own')).toMatchObject({ status: 0, stderr: '' });
});

test('a folder with no SQL is not passed in silence', () => {
  expect(run({ 'notes.md': '' }, 'check')).toMatchObject({
    status: 0,
    stdout: '',
    stderr: expect.stringMatching(/^warning: Found no SQL files in /),
  });
});

test.each([[['lsp', '--stdio']], [['install-hook']]])('%j refuses an unknown dialect at once', (command) => {
  expect(run({}, ...command, '--dialect', 'nope')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('nope'),
  });
});
