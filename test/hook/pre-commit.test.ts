import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { EXAMPLE } from '../cli/run';
import { copyExample } from '../example';
import { commitAll, git, repositoryWith, tryGit, write } from '../host/git-repository';
import { folderWith } from '../host/temporary-folder';
import { expectToWork } from '../install/installed';

const CHECKOUT = new URL('../..', import.meta.url).href;

test("pre-commit, installing this checkout's HEAD, refuses a break until its consumers are mended", () => {
  const hooks = [{ id: 'lineage-lens', args: ['--root', 'warehouse'] }];
  const config = { repos: [{ repo: CHECKOUT, rev: git(EXAMPLE, 'rev-parse', 'HEAD'), hooks }] };
  const top = repositoryWith({ '.pre-commit-config.yaml': JSON.stringify(config) });
  const root = join(top, 'warehouse');
  copyExample(EXAMPLE, root);
  commitAll(top);

  const home = (process.env.PRE_COMMIT_HOME = folderWith({}));
  // What `npm run` sets would reach the npm that pre-commit starts.
  for (const name of ['npm_command', 'npm_config_local_prefix']) Reflect.deleteProperty(process.env, name);
  execFileSync(process.env.PRE_COMMIT ?? 'pre-commit', ['install', '--install-hooks'], { cwd: top, encoding: 'utf8' });

  // That was `npm install --global` from a git URL, which is too slow to repeat in test/install.
  const clone = readdirSync(home).find((name) => name.startsWith('repo')) ?? '';
  expectToWork(join(home, clone, 'node_env-system/bin/lineage-lens'));

  const edit = (path: string, from: RegExp, to: string) =>
    write(root, { [path]: readFileSync(join(root, path), 'utf8').replace(from, to) });

  edit('silver/sales_order_line.sql', /.* AS unit_price,\n/, '');
  const refused = tryGit(top, 'commit', '-am', 'Remove unit_price');
  expect(refused.output).toContain('gold/fct_order_line.sql:14');
  expect(refused.output).toContain('reports/price_spread.sql:5');
  expect(refused.status).toBe(1);

  edit('gold/fct_order_line.sql', / \* item\.unit_price/, '');
  edit('reports/price_spread.sql', /unit_price/g, 'quantity');
  expect(tryGit(top, 'commit', '-am', 'Remove unit_price')).toMatchObject({
    status: 0,
    output: expect.stringMatching(/Lineage Lens\.+Passed/),
  });
});
