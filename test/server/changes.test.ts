import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { Editor, eventually } from './editor';
import { CHANNEL, ORDERS, ORDERS_WITHOUT_PRICE, WAREHOUSE, WAREHOUSE_WITHOUT_PRICE } from './fixtures';

const WITH_LITERAL = { ...WAREHOUSE, 'gold/channel.sql': CHANNEL };

describe('buffers', () => {
  it('counts an unsaved edit, and goes back to the disk when it is closed', async () => {
    const editor = await Editor.start(WITH_LITERAL);
    await editor.open('silver/orders.sql');
    await editor.type('silver/orders.sql', ORDERS_WITHOUT_PRICE);
    await eventually(() => editor.diagnostics('gold/sales.sql')).toContainEqual(
      expect.objectContaining({ code: 'missing-column', severity: DiagnosticSeverity.Error }),
    );
    await editor.close('silver/orders.sql');
    await eventually(() => editor.codes('gold/sales.sql')).toEqual([]);
    expect(editor.publications('gold/channel.sql'), 'an unchanged file is not sent again').toHaveLength(1);
  });

  it('keeps a buffer through a change on disk and a re-index', async () => {
    const editor = await Editor.start(WAREHOUSE);
    await editor.open('silver/orders.sql', ORDERS.replace('id INT', 'unsaved INT'));
    await editor.watcherSaw('Changed', 'silver/orders.sql');
    await editor.request('workspace/executeCommand', { command: 'lineageLens.reindex' });
    expect(await editor.symbolUris('unsaved')).toEqual([editor.uri('silver/orders.sql')]);
  });

  it('drops a deleted file whose tab is still open, until it is edited', async () => {
    const editor = await Editor.start(WITH_LITERAL);
    await editor.open('gold/channel.sql');
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
    editor.remove('gold/channel.sql');
    await editor.watcherSaw('Deleted', 'gold/channel.sql');
    await eventually(() => editor.codes('gold/channel.sql')).toEqual([]);
    await editor.type('gold/channel.sql', `${CHANNEL}\n`);
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
  });

  it("does not let the old side of a diff replace the workspace's file", async () => {
    const editor = await Editor.start(WAREHOUSE);
    const revision = `${editor.uri('silver/orders.sql').replace(/^file:/, 'git:')}?HEAD`;
    await editor.open(revision, ORDERS.replace('price', 'cost'));
    expect((await editor.hover(revision, 'cost'))?.value).toContain('cost');
    expect(await editor.symbolUris('cost')).toEqual([]);
    expect(await editor.symbolUris('price')).toEqual([editor.uri('silver/orders.sql')]);
  });
});

describe('the disk', () => {
  it('follows a file that is created, changed and deleted', async () => {
    const editor = await Editor.start(WAREHOUSE);
    editor.write({ 'gold/channel.sql': CHANNEL });
    await editor.watcherSaw('Created', 'gold/channel.sql');
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);

    editor.write({ 'silver/orders.sql': ORDERS_WITHOUT_PRICE });
    await editor.watcherSaw('Changed', 'silver/orders.sql');
    await eventually(() => editor.codes('gold/sales.sql')).toEqual(['missing-column']);

    editor.remove('gold/channel.sql');
    await editor.watcherSaw('Deleted', 'gold/channel.sql');
    await eventually(() => editor.codes('gold/channel.sql')).toEqual([]);
  });

  it('follows a renamed folder, of which a watcher names no file', async () => {
    const editor = await Editor.start(WITH_LITERAL);
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
    renameSync(join(editor.directory, 'gold'), join(editor.directory, 'marts'));
    await editor.watcherSaw('Deleted', 'gold');
    await editor.watcherSaw('Created', 'marts');
    await eventually(() => editor.codes('marts/channel.sql')).toEqual(['gold-literal']);
    await eventually(() => editor.codes('gold/channel.sql')).toEqual([]);
    expect(await editor.symbolUris('amount')).toEqual([editor.uri('marts/sales.sql')]);
  });

  it('re-indexes when a .gitignore changes', async () => {
    const editor = await Editor.start(WITH_LITERAL);
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
    await editor.open('gold/channel.sql');
    editor.write({ 'gold/.gitignore': 'channel.sql\n' });
    await editor.watcherSaw('Created', 'gold/.gitignore');
    await eventually(() => editor.status()).toMatchObject({ files: 2 });
    expect(editor.codes('gold/channel.sql')).toEqual([]);
    expect((await editor.hover('gold/channel.sql', 'id'))?.value).toContain('analysed on its own');
  });
});

describe('configuration', () => {
  it('marks a mistake on its line, goes on with the defaults, and takes the mended file', async () => {
    const editor = await Editor.start({ ...WITH_LITERAL, 'lineage-lens.yml': 'dialect: databricks\nrulez: {}\n' });
    await eventually(() => editor.diagnostics('lineage-lens.yml')).toMatchObject([
      { range: { start: { line: 1 } }, message: expect.stringMatching(/^Unknown key "rulez"/) },
    ]);
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);

    editor.write({ 'lineage-lens.yml': 'rules:\n  gold-literal: "off"\n' });
    await editor.watcherSaw('Changed', 'lineage-lens.yml');
    await eventually(() => [...editor.codes('lineage-lens.yml'), ...editor.codes('gold/channel.sql')]).toEqual([]);
  });

  it('reports an unknown dialect', async () => {
    const editor = await Editor.start({ ...WAREHOUSE, 'lineage-lens.yml': 'dialect: klingon\n' });
    await eventually(() => editor.diagnostics('lineage-lens.yml')[0]?.message).toContain('klingon');
    expect(await editor.symbolUris('amount')).toHaveLength(1);
  });

  it("follows the editor's settings, and passes over a meaningless one", async () => {
    const editor = await Editor.start({ ...WAREHOUSE_WITHOUT_PRICE, 'gold/channel.sql': CHANNEL });
    editor.settings.set(editor.uri(''), { codeLens: false, rules: { 'gold-literal': 'hint', 'missing-column': 7 } });
    await editor.notify('workspace/didChangeConfiguration', { settings: null });
    await eventually(() => editor.diagnostics('gold/channel.sql')[0]?.severity).toBe(DiagnosticSeverity.Hint);
    expect(editor.diagnostics('gold/sales.sql')[0]?.severity).toBe(DiagnosticSeverity.Error);
    expect(await editor.lenses('gold/sales.sql')).toEqual([]);
  });
});

describe('indexing', () => {
  it('shows progress, answers meanwhile, and publishes nothing that a later file disproves', async () => {
    const filler = Array.from({ length: 3000 }, (_, n) => [`m/${n}.sql`, `CREATE TABLE t${n} AS SELECT a FROM s;`]);
    const editor = await Editor.start(
      {
        ...WAREHOUSE_WITHOUT_PRICE,
        ...Object.fromEntries(filler),
        'z/migration.sql': 'ALTER TABLE silver.orders ADD COLUMN price DECIMAL(9, 2);',
      },
      { waitForIndex: false },
    );
    // Sent together, so that the hover is queued before the first slice of files can end.
    const [, early] = await Promise.all([editor.open('gold/sales.sql'), editor.hover('gold/sales.sql', 'amount')]);
    expect(early?.value).toContain('still being indexed');

    await eventually(() => editor.status()).toMatchObject({ indexing: false, files: 3003 });
    expect((await editor.hover('gold/sales.sql', 'amount'))?.value).not.toContain('still being indexed');
    expect(editor.publications('gold/sales.sql')).toEqual([]);
    const progress = editor.sent<{ kind: string }>('$/progress').map(({ kind }) => kind);
    expect([progress[0], progress.at(-1)]).toEqual(['begin', 'end']);
  });
});
