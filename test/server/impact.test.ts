import { describe, expect, it } from 'vitest';
import type { TextDocumentEdit, TextEdit, WorkspaceEdit } from 'vscode-languageserver';
import type { ImpactTarget, PlaceList } from '../../src/protocol/commands';
import type { ImpactView } from '../../src/protocol/impact-view';
import { Editor, eventually } from './editor';
import { ORDERS_WITHOUT_PRICE, SALES, WAREHOUSE } from './fixtures';

const SILVER = 'silver/orders.sql';
const GOLD = 'gold/sales.sql';
const CONFIG = 'lineage-lens.yml';
const SALES_BREAKS = [{ effect: 'breaks', consumers: { items: [{ name: 'gold.sales' }] } }];

async function withPriceDropped(client: 'extension' | 'capable'): Promise<Editor> {
  const editor = await Editor.start(WAREHOUSE, { git: true, client });
  await editor.open(SILVER, ORDERS_WITHOUT_PRICE);
  await eventually(() => editor.codes(SILVER)).toEqual(['schema-break']);
  return editor;
}

function rename(editor: Editor, newName: string): Promise<WorkspaceEdit> {
  return editor.request('textDocument/rename', { ...editor.at(SILVER, 'price'), newName });
}

function editsIn({ documentChanges = [] }: WorkspaceEdit, uri: string): TextEdit[] {
  const changes = documentChanges.filter((change): change is TextDocumentEdit => 'textDocument' in change);
  return changes.filter(({ textDocument }) => textDocument.uri === uri).flatMap(({ edits }) => edits as TextEdit[]);
}

describe('impact', () => {
  it('has a lens that leads to the report', async () => {
    const editor = await withPriceDropped('extension');
    const lens = (await editor.lenses(SILVER)).find(({ command }) => command?.command === 'lineageLens.openImpact');
    expect(lens?.command?.title).toContain('1 break');
    const target = lens?.command?.arguments?.[0] as ImpactTarget;
    expect((await editor.request<ImpactView>('lineageLens/impact', target)).effects).toMatchObject(SALES_BREAKS);
    expect(await editor.request('lineageLens/impactMarkdown', target)).toContain('gold.sales');
  });

  it('cuts a long section short, and gives more of it when asked', async () => {
    const readers = Array.from({ length: 250 }, (_, index) => `CREATE VIEW v${index} AS SELECT a FROM t;`);
    const editor = await Editor.start({ 't.sql': 'CREATE TABLE t (a INT, b INT)', 'readers.sql': readers.join('\n') });
    const lengths = async (scale?: number) => {
      const view = await editor.request<ImpactView>('lineageLens/impact', { root: editor.uri(''), drop: 't.a', scale });
      return view.effects.map(({ consumers }) => [consumers.items.length, consumers.total]);
    };
    expect(await lengths()).toEqual([[100, 250]]);
    expect(await lengths(4)).toEqual([[250, 250]]);
  });

  it('is shown in the edited file before all of its many readers are checked', async () => {
    const readers = Array.from({ length: 250 }, (_, index): [string, string] => [
      `gold/copy_${index}.sql`,
      `CREATE TABLE gold.copy_${index} AS SELECT price FROM silver.orders`,
    ]);
    const editor = await Editor.start({ ...WAREHOUSE, ...Object.fromEntries(readers) }, { git: true });
    await editor.open(SILVER, `${editor.text(SILVER)};\nSELECT FROM (`);
    await eventually(() => editor.codes(SILVER)).toEqual(['gap']);
    await editor.type(SILVER, ORDERS_WITHOUT_PRICE);
    await eventually(() => editor.codes('gold/copy_99.sql')).toContain('schema-break');
    expect(editor.publications(SILVER).slice(-2).flat()).toMatchObject([
      { message: expect.stringMatching(/breaks 32 tables.* Other readers are still being checked\.$/) as string },
      { message: expect.stringMatching(/breaks 251 tables\.$/) as string },
    ]);
  });

  it('can be acknowledged', async () => {
    const editor = await withPriceDropped('capable');
    const textDocument = { uri: editor.uri(SILVER) };
    const [action] = await editor.request<{ edit: WorkspaceEdit }[]>('textDocument/codeAction', {
      textDocument,
      range: editor.diagnostics(SILVER)[0]?.range,
      context: { diagnostics: [], only: ['quickfix'] },
    });
    await editor.apply(SILVER, action?.edit.changes?.[textDocument.uri] ?? []);
    expect(editor.text(SILVER)).toContain('allow schema-break');
    await eventually(() => editor.codes(SILVER)).toEqual([]);
  });

  it('answers a what-if for the column under the cursor', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const { textDocument, position } = editor.at(SILVER, 'price');
    const target = await editor.request<ImpactTarget>('lineageLens/dropTargetAt', { ...textDocument, position });
    expect(target.drop).toBe('silver.orders.price');
    expect((await editor.request<ImpactView>('lineageLens/impact', target)).effects).toMatchObject(SALES_BREAKS);
    await expect(editor.request('lineageLens/impact', { ...target, drop: 'nowhere' })).rejects.toMatchObject({
      message: expect.not.stringContaining('lineageLens/') as string,
    });
  });

  it('lists the dead ends, with what was searched', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const list = await editor.request<PlaceList & { basis: string }>('lineageLens/deadEnds', { root: editor.uri('') });
    expect(list.places.map(({ target }) => target.uri)).toContain(editor.uri(GOLD));
    expect(list.basis).toContain('2 files');
  });
});

describe('rename', () => {
  it('edits the consumers too, so that nothing breaks', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true });
    expect(await editor.request('textDocument/prepareRename', editor.at(SILVER, 'price'))).toMatchObject({
      placeholder: 'price',
    });
    const edit = await rename(editor, 'cost');
    for (const path of [SILVER, GOLD]) {
      await editor.open(path);
      await editor.apply(path, editsIn(edit, editor.uri(path)));
    }
    expect(editor.text(GOLD)).toBe(SALES.replace('price', 'cost'));
    const { changes, effects } = await editor.request<ImpactView>('lineageLens/impact', { root: editor.uri('') });
    expect(changes.items).toContainEqual(expect.objectContaining({ kind: 'column-renamed' }));
    expect(effects).toEqual([]);
    expect(edit.changeAnnotations).toMatchObject({ preview: { needsConfirmation: true } });
  });

  it('asks another editor to confirm the edits themselves', async () => {
    const { changeAnnotations } = await rename(await Editor.start(WAREHOUSE, { client: 'capable' }), 'cost');
    expect(changeAnnotations).toEqual({ rename: { label: 'Rename to cost in 2 files', needsConfirmation: true } });
  });

  it('gives plain edits to an editor that declares nothing', async () => {
    const editor = await Editor.start(WAREHOUSE, { client: 'minimal' });
    expect(await rename(editor, 'cost')).toEqual({
      changes: {
        [editor.uri(SILVER)]: [expect.objectContaining({ newText: 'cost' })],
        [editor.uri(GOLD)]: [expect.objectContaining({ newText: 'cost' })],
      },
    });
  });

  it('refuses with the reason', async () => {
    await expect(rename(await Editor.start(WAREHOUSE), 'quantity')).rejects.toThrow(/^(?!Request).*quantity/);
  });

  it('refuses while the folder is indexed', async () => {
    const many = Array.from({ length: 1500 }, (_, index) => [
      `reports/${index}.sql`,
      'SELECT price FROM silver.orders;',
    ]);
    const files = { ...WAREHOUSE, ...(Object.fromEntries(many) as Record<string, string>) };
    const editor = await Editor.start(files, { waitForIndex: false });
    await expect(rename(editor, 'cost')).rejects.toThrow('still being indexed');
  });
});

describe('business rules', () => {
  const ruleEdit = async (editor: Editor): Promise<WorkspaceEdit> =>
    (await editor.actions(GOLD, 'amount')).find(({ title }) => title.includes('business rule'))?.edit ?? {};

  it('creates the configuration, and the rule then holds the column to its sources', async () => {
    const editor = await Editor.start(WAREHOUSE, { client: 'capable' });
    const edit = await ruleEdit(editor);
    expect(edit.documentChanges?.[0]).toEqual({ kind: 'create', uri: editor.uri(CONFIG) });
    editor.write({ [CONFIG]: editsIn(edit, editor.uri(CONFIG))[0]?.newText ?? '' });
    await editor.watcherSaw('Created', CONFIG);
    await editor.open(GOLD, SALES.replace(' * quantity', ''));
    await eventually(() => editor.codes(GOLD)).toEqual(['rule-divergence']);
  });

  it("builds on the configuration's unsaved text", async () => {
    const editor = await Editor.start({ ...WAREHOUSE, [CONFIG]: 'dialect: databricks\n' }, { client: 'capable' });
    await editor.open(CONFIG, '# Not saved yet\ndialect: databricks\n');
    await editor.apply(CONFIG, (await ruleEdit(editor)).changes?.[editor.uri(CONFIG)] ?? []);
    expect(editor.text(CONFIG)).toMatch(/^# Not saved yet\n[^]*gold\.sales\.amount[^]*silver\.orders\.price/);
  });

  it("updates a rule's sources, and keeps its wording", async () => {
    const config = 'expect:\n  - column: gold.sales.amount\n    rule: Our words\n    sources: [silver.orders.id]\n';
    const editor = await Editor.start({ ...WAREHOUSE, [CONFIG]: config }, { client: 'capable' });
    const [edit] = (await ruleEdit(editor)).changes?.[editor.uri(CONFIG)] ?? [];
    expect(edit?.newText).toMatch(/rule: Our words[^]*silver\.orders\.price/);
  });

  it('marks a rule in the configuration until its column exists', async () => {
    const config =
      'expect:\n  - column: gold.sales.total\n    sources: [silver.orders.price, silver.orders.quantity]\n';
    const editor = await Editor.start({ ...WAREHOUSE, [CONFIG]: config });
    await eventually(() => editor.diagnostics(CONFIG)).toMatchObject([
      { code: 'rule-divergence', range: { start: { line: 1 } } },
    ]);
    await editor.open(GOLD, SALES.replace('amount', 'total'));
    await eventually(() => editor.codes(CONFIG)).toEqual([]);
  });
});
