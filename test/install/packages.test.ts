// The install from a git URL is in test/hook, and the .vsix in a real editor is in test/editor.
import { execSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { listFiles, PackageManager } from '@vscode/vsce';
import { afterAll, beforeAll, expect, test } from 'vitest';
import lockfile from '../../package-lock.json';
import manifest from '../../package.json';
import { expectToWork } from './installed';

const CHECKOUT = fileURLToPath(new URL('../..', import.meta.url));
const LICENCES = 'dist/THIRD-PARTY-LICENSES.txt';
const ABOUT = ['LICENSE', 'README.md', 'package.json', LICENCES];
const CODE_CACHE = `dist/cli-commands.js.${process.version}-${process.platform}-${process.arch}.cache`;
const PAGE = ['dist/webview.css', 'dist/webview.js'];

const outside = mkdtempSync(join(tmpdir(), 'lineage-lens-'));
let tarball: { filename: string; files: { path: string }[] };

beforeAll(() => {
  [tarball] = JSON.parse(execSync(`npm pack --json --pack-destination "${outside}"`, { cwd: CHECKOUT }).toString());
});
afterAll(() => rmSync(outside, { recursive: true, force: true }));

const read = (path: string) => readFileSync(join(CHECKOUT, path), 'utf8');

/** These bundles, and every other that they name. */
function loadedFrom(entries: string[], unused: string[] = []): string[] {
  const bundles = readdirSync(join(CHECKOUT, 'dist')).filter((name) => name.endsWith('.js') && !unused.includes(name));
  const loaded = new Set(entries);
  for (const name of loaded) {
    const code = read(`dist/${name}`);
    for (const other of bundles) if (code.includes(`"./${other}"`) || code.includes(`"${other}"`)) loaded.add(other);
  }
  return [...loaded].map((name) => `dist/${name}`);
}

test('the tarball installs with no network, and works outside the checkout', () => {
  execSync(`npm install --global --offline --no-audit --prefix prefix ./${tarball.filename}`, { cwd: outside });
  expectToWork(join(outside, 'prefix/bin/lineage-lens'));
});

test('the tarball holds what the command loads, and no more', () => {
  expect(new Set(tarball.files.map(({ path }) => path))).toEqual(
    new Set([...ABOUT, ...PAGE, ...loadedFrom(['cli.js']), CODE_CACHE, 'media/lineage-lens.schema.json']),
  );
});

test('no file of the tarball tells where it was built', () => {
  expect(tarball.files.filter(({ path }) => read(path).includes(join(CHECKOUT, 'dist')))).toEqual([]);
});

test('the .vsix holds what the extension loads or its manifest names, and no more', async () => {
  const named = JSON.stringify([manifest.icon, manifest.contributes]).match(/media\/[^"]+/g) ?? [];
  const code = loadedFrom(['extension.js', 'server.js', 'cli.js'], ['cli-lsp.js', 'cli-trace.js']);
  expect(new Set(await listFiles({ cwd: CHECKOUT, packageManager: PackageManager.None }))).toEqual(
    new Set([...ABOUT, ...PAGE, ...code, ...named, 'CHANGELOG.md']),
  );
});

test('the licences are those of the bundled packages', () => {
  const text = read(LICENCES);
  const listed = [...text.matchAll(/^={80}\n(\S+) \d/gm)].map(([, name]) => name);
  // From the command, a driver, a driver's own dependency, the page and the page's worker.
  expect(listed).toEqual(expect.arrayContaining(['commander', 'oracledb', 'thrift', 'cytoscape', '@dagrejs/dagre']));
  expect(listed).not.toContain('vitest');
  expect(text).toContain(read('node_modules/commander/LICENSE').trim());
  expect(text).toContain(read('node_modules/@databricks/sql/NOTICE').trim());
});

test('the lockfile names no registry, so it installs from any', () => {
  expect(Object.entries(lockfile.packages).filter(([, entry]) => 'resolved' in entry)).toEqual([]);
});
