import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { commitAll, git, repositoryWith, tryGit, under, write } from '../host/git-repository';
import { folderWith } from '../host/temporary-folder';
import { run, runJson, SHOP, WITHOUT_STATE } from './run';

const BROKEN = ['breaks gold.revenue gold.sql:6'];

function consumers(root: string, ...args: string[]): string[] {
  return runJson(root, 'impact', ...args).consumers.map(
    ({ effect, table, file, line }: Record<string, string>) => `${effect} ${table} ${file}:${line}`,
  );
}

function brokenShop(): string {
  const root = repositoryWith(SHOP);
  write(root, { 'silver.sql': WITHOUT_STATE });
  return root;
}

describe('what is compared', () => {
  test('the working tree against HEAD, or with --staged the index alone', () => {
    const root = brokenShop();
    expect(consumers(root)).toEqual(BROKEN);
    expect(consumers(root, '--staged')).toEqual([]);

    git(root, 'add', '-A');
    write(root, { ...SHOP, 'new.sql': 'SELECT state FROM silver.sale', 'lineage-lens.yml': 'exclude: [gold.sql]' });
    const index = readFileSync(join(root, '.git/index'));
    expect(consumers(root, '--staged')).toEqual(BROKEN);
    expect(consumers(root)).toEqual([]);
    expect(readFileSync(join(root, '.git/index'))).toEqual(index);
  });

  test('--base goes by the merge base, not by what the other branch did since', () => {
    const root = repositoryWith(SHOP);
    git(root, 'branch', 'topic');
    write(root, { 'later.sql': 'CREATE TABLE silver.later (a INT)' });
    commitAll(root);
    git(root, 'switch', '-q', 'topic');
    write(root, { 'silver.sql': WITHOUT_STATE });
    commitAll(root);
    expect(consumers(root)).toEqual([]);
    expect(runJson(root, 'impact', '--base', 'main').changes).toMatchObject([
      { kind: 'column-dropped', column: 'state' },
    ]);
  });

  test('--drop needs no repository', () => {
    expect(consumers(folderWith(SHOP), '--drop', 'silver.sale.state')).toEqual(BROKEN);
  });

  test('a first commit breaks nothing, and its literals are new', () => {
    const root = folderWith(SHOP);
    git(root, 'init', '-q');
    git(root, 'add', '-A');
    expect(runJson(root, 'impact', '--staged')).toMatchObject({ consumers: [], literals: [{ text: "'EUR'" }] });
  });

  test.each([[[]], [['--staged']]])('a moved file is no change, and a deleted one drops its table: %j', (args) => {
    const root = repositoryWith(SHOP);
    git(root, 'mv', 'silver.sql', 'sil ver "é".sql');
    expect(runJson(root, 'impact', ...args).changes).toEqual([]);
    git(root, 'rm', '-qf', 'sil ver "é".sql');
    expect(runJson(root, 'impact', ...args).changes).toMatchObject([{ kind: 'table-dropped', file: 'silver.sql' }]);
  });

  test.each([[[]], [['--staged']]])('a linked file, below the top of a linked work tree: %j', (args) => {
    const { 'silver.sql': silver, ...rest } = SHOP;
    const main = repositoryWith({ ...under('dwh', rest), 'shared.sql': silver });
    symlinkSync('../shared.sql', join(main, 'dwh/silver.sql'));
    commitAll(main);
    const top = join(folderWith({}), 'tree');
    git(main, 'worktree', 'add', '-q', top);
    write(top, { 'shared.sql': WITHOUT_STATE });
    git(top, 'add', '-A');
    expect(consumers(top, '--root', 'dwh', ...args)).toEqual(BROKEN);
  });

  test.each([[[]], [['--staged']]])("a submodule's consumers count, and its limit is stated: %j", (args) => {
    const { 'gold.sql': gold, ...rest } = SHOP;
    const root = repositoryWith(rest);
    git(root, '-c', 'protocol.file.allow=always', 'submodule', 'add', repositoryWith({ 'gold.sql': gold }), 'marts');
    commitAll(root);
    write(root, { 'silver.sql': WITHOUT_STATE });
    git(root, 'add', '-A');
    expect(runJson(root, 'impact', ...args)).toMatchObject({
      consumers: [{ file: 'marts/gold.sql' }],
      literals: [],
      basis: expect.stringContaining('Changes inside marts are not seen'),
    });
  });

  test('converted line endings do not change a string of several lines', () => {
    const sql = "CREATE TABLE gold.t AS SELECT concat(a, 'x\r\ny') AS b FROM s.t;\r\n";
    const root = repositoryWith({ '.gitattributes': '*.sql text eol=crlf', 'a.sql': sql });
    write(root, { 'a.sql': `-- A comment\r\n${sql}` });
    expect(runJson(root, 'impact').changes).toEqual([]);
  });

  test('a merge must be resolved before its index is judged', () => {
    const root = repositoryWith(SHOP);
    git(root, 'branch', 'topic');
    write(root, { 'silver.sql': WITHOUT_STATE });
    commitAll(root);
    git(root, 'switch', '-q', 'topic');
    write(root, { 'silver.sql': SHOP['silver.sql'].replace('round', 'floor') });
    commitAll(root);
    tryGit(root, 'merge', 'main');
    expect(run(root, 'impact', '--staged')).toMatchObject({ status: 2, stderr: expect.stringContaining('silver.sql') });
    write(root, { 'silver.sql': WITHOUT_STATE });
    git(root, 'add', '-A');
    expect(run(root, 'impact', '--staged')).toMatchObject({ status: 1, stderr: expect.stringContaining('A merge') });
    expect(consumers(root, '--base', 'main')).toEqual([]);
  });

  test('check shows schema-break against HEAD', () => {
    expect(run(brokenShop(), 'check').stdout).toMatch(/^gold\.sql:6:7: warning: .*\[schema-break\]$/m);
  });
});

describe('exit status', () => {
  test('--fail-on sets the least effect that fails', () => {
    const root = repositoryWith({ ...SHOP, 'gold.sql': 'CREATE TABLE gold.copy AS SELECT * FROM silver.sale' });
    write(root, { 'silver.sql': WITHOUT_STATE });
    const statuses = ['breaks', 'changes', 'possible', 'never'].map(
      (at) => run(root, 'impact', '--fail-on', at).status,
    );
    expect(statuses).toEqual([0, 1, 1, 0]);
  });

  test('an acknowledged break is listed, and passes', () => {
    const root = brokenShop();
    expect(run(root, 'impact').status).toBe(1);
    write(root, { 'silver.sql': `-- lineage-lens: allow schema-break retired\n${WITHOUT_STATE}` });
    expect(run(root, 'impact')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('(acknowledged: retired)'),
    });
  });

  test('what cannot be compared exits 2 with the cure', () => {
    const origin = repositoryWith(SHOP);
    git(origin, 'branch', 'old');
    commitAll(origin);
    const shallow = folderWith({});
    git(shallow, 'clone', '-q', '--depth=1', '--no-single-branch', pathToFileURL(origin).href, '.');
    for (const [root, option, cure] of [
      [folderWith(SHOP), '--staged', 'git init'],
      [origin, '--base=mian', 'Check the spelling'],
      [origin, '--base=--all', 'no commit "--all"'],
      [shallow, '--base=origin/old', 'git fetch --unshallow'],
      [shallow, '--base=origin/other', 'git fetch --unshallow'],
    ] as const) {
      expect(run(root, 'impact', option)).toMatchObject({
        status: 2,
        stdout: '',
        stderr: expect.stringContaining(cure),
      });
    }
    expect(run(origin, 'impact', '--staged', '--base', 'old').status).toBe(2);
  });
});

describe('formats', () => {
  test('text names the change, the line, the way to acknowledge and the basis', () => {
    const { stdout } = run(brokenShop(), 'impact');
    expect(stdout).toMatch(/^silver\.sale\.state is dropped.*\n {2}breaks +gold\.revenue: .*\n +gold\.sql:6\n/);
    expect(stdout).toMatch(/allow schema-break <reason>[^]*4 files/);
  });

  test('text names the gold columns that a changed expression feeds', () => {
    const root = repositoryWith(SHOP);
    write(root, { 'silver.sql': SHOP['silver.sql'].replace('round', 'floor') });
    expect(run(root, 'impact')).toMatchObject({
      status: 0,
      stdout: expect.stringMatching(/feeds +gold\.revenue\.total/),
    });
  });

  test('Markdown opens with the limits, and draws the graph', () => {
    const { stdout } = run(brokenShop(), 'impact', '--format', 'markdown');
    expect(stdout).toMatch(/4 files[^]*### Breaks[^]*`gold\.revenue` at `gold\.sql:6`[^]*n0 ==>\|breaks\| n1/);
  });

  test('Markdown keeps names as text, and fits in a comment', () => {
    const name = '<b>"]@me[x](y)';
    const readers = Array.from(
      { length: 900 },
      (_, n) => `CREATE TABLE gold.\`${n}${name}\` AS SELECT * FROM s.t WHERE \`${name}\`;`,
    );
    const files = { 'a.sql': [`CREATE TABLE s.t (a INT, \`${name}\` BOOLEAN);`, ...readers].join('\n') };
    const { stdout } = run(files, 'impact', '--drop', `s.t.\`${name}\``, '--format', 'markdown');
    expect(stdout.length).toBeLessThan(65_536);
    expect(stdout).toMatch(/- \d+ more, which[^]*The graph leaves out/);
    expect(stdout.replace(/`[^`\n]+`/g, '')).not.toMatch(/<b>|@me|[^\\]\]\(|"\]./);
  });

  test.each(['impact', 'check'])('SARIF and annotations from %s count paths from the top', (command) => {
    const top = repositoryWith(under('a, 1%', SHOP));
    write(top, { 'a, 1%/silver.sql': WITHOUT_STATE });
    const print = (format: string) => run(join(top, 'a, 1%'), command, '--format', format).stdout;
    expect(print('github')).toMatch(/^::\w+ file=a%2C 1%25\/gold\.sql,line=6,endLine=6,col=7,.*title=schema-break::/m);

    const { version, runs } = JSON.parse(print('sarif'));
    const physicalLocation = { artifactLocation: { uri: 'a%2C%201%25/gold.sql' }, region: { startLine: 6 } };
    expect(version).toBe('2.1.0');
    expect(runs[0].results.find(({ ruleId }: { ruleId: string }) => ruleId === 'schema-break')).toMatchObject({
      locations: [{ physicalLocation }],
    });
  });

  test('no answer claims more than was seen', () => {
    const root = folderWith(SHOP);
    const answers = ['text', 'markdown', 'github'].map((as) =>
      run(root, 'impact', '--drop', 'currency', '--format', as),
    );
    for (const { stdout } of [...answers, run(root, 'dead-ends')]) {
      expect(stdout).toContain('4 files');
      expect(stdout).not.toMatch(/\bsafe|unused|no consumers(?! appear)/i);
    }
  });
});

test('dead-ends lists a table for which no consumer appears', () => {
  expect(runJson(SHOP, 'dead-ends').deadEnds).toContainEqual(
    expect.objectContaining({ kind: 'no-consumer', table: 'gold.revenue', column: null, file: 'gold.sql', line: 1 }),
  );
});
