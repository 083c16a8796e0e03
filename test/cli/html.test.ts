import { execSync, spawnSync } from 'node:child_process';
import { copyFileSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { EMBEDDED_VIEW_ID } from '../../src/model/graph-page';
import type { GraphView } from '../../src/model/graph-view';
import { folderWith } from '../host/temporary-folder';
import { CLI, EXAMPLE, run, SHOP } from './run';

const PROJECT = dirname(dirname(CLI));
const WITH_STRANGER = { ...SHOP, 'other.sql': 'CREATE TABLE other (a INT)' };

function viewIn(page: string): GraphView {
  return JSON.parse(new RegExp(`id="${EMBEDDED_VIEW_ID}"[^>]*>(.*?)</script>`).exec(page)?.[1] ?? '');
}

const namesIn = (page: string): string[] => viewIn(page).nodes.map(({ name }) => name);

/** The files of the package, copied elsewhere, with the command linked as npm links it. */
function installed(
  paths: readonly string[],
): (...args: string[]) => { status: number | null; stdout: string; stderr: string } {
  const prefix = folderWith({});
  for (const path of paths) {
    mkdirSync(dirname(join(prefix, 'package', path)), { recursive: true });
    copyFileSync(join(PROJECT, path), join(prefix, 'package', path));
  }
  const bin = join(prefix, 'lineage-lens');
  symlinkSync(join(prefix, 'package/dist/cli.js'), bin);
  return (...args) =>
    spawnSync(process.execPath, [bin, ...args], { cwd: folderWith(SHOP), encoding: 'utf8', maxBuffer: Infinity });
}

describe('graph --format html', () => {
  test('is one page with every table and the script, the same each time', () => {
    const { status, stdout, stderr } = run(WITH_STRANGER, 'graph', '--format', 'html');
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    expect(stdout).toMatch(/^<!DOCTYPE html>[^]*default-src 'none'[^]*lineageGraph[^]*<\/html>\n$/);
    expect(namesIn(stdout).sort()).toEqual(['bronze.sale', 'gold.revenue', 'other', 'query.sql:1', 'silver.sale']);
    expect(run(WITH_STRANGER, 'graph', '--format', 'html').stdout).toBe(stdout);
  });

  test('with a name, opens on it and holds only its lineage', () => {
    const { stdout } = run(WITH_STRANGER, 'graph', 'revenue.total', '--format', 'html');
    expect(stdout).toContain('<title>Lineage of gold.revenue</title>');
    expect(viewIn(stdout).focus.column).toBe('total');
    expect(namesIn(stdout)).not.toContain('other');
  });

  test('keeps markup in a name as text', () => {
    const name = '</script><img src=x>';
    const { stdout } = run({ 'a.sql': `CREATE TABLE \`${name}\` (a INT)` }, 'graph', '--format', 'html');
    expect(stdout).not.toContain('<img src=x>');
    expect(namesIn(stdout)).toEqual([expect.stringContaining(name)]);
  });

  test("names no folder of the author's machine", () => {
    expect(run(EXAMPLE, 'graph', '--format', 'html').stdout).not.toContain(EXAMPLE);
  });

  test.each([
    [{ 'a.sql': 'SELECT 1' }, [], 'There is no table to draw'],
    [SHOP, ['revenu'], 'gold.revenue'],
  ])('writes no page when it has nothing to draw: %#', (files, name, reason) => {
    expect(run(files, 'graph', ...name, '--format', 'html')).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(reason),
    });
  });
});

describe.skipIf(process.platform === 'win32')('once installed', () => {
  test("it finds the page's files among those that npm packs", () => {
    // Without its scripts, which would build dist/ again under the other tests.
    const manifest = { ...JSON.parse(readFileSync(join(PROJECT, 'package.json'), 'utf8')), scripts: {} };
    const copy = folderWith({ 'package.json': JSON.stringify(manifest) });
    for (const path of ['.npmignore', 'dist']) cpSync(join(PROJECT, path), join(copy, path), { recursive: true });
    const [{ files }] = JSON.parse(execSync('npm pack --dry-run --json', { cwd: copy, encoding: 'utf8' }));
    const command = installed(files.map(({ path }: { path: string }) => path));
    expect(namesIn(command('graph', '--format', 'html').stdout)).toContain('gold.revenue');
  });

  test('no other format needs them, and this one says that they are missing', () => {
    const command = installed(['dist/cli.js', 'dist/cli-commands.js']);
    expect(command('graph').status).toBe(0);
    expect(command('graph', '--format', 'html')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/webview\.js.*Install Lineage Lens again/),
    });
  });
});
