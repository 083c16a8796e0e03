import { describe, expect, it } from 'vitest';
import type { Location } from 'vscode-languageserver';
import type { GraphView } from '../../src/model/graph-view';
import type { GraphTarget, PlaceChoice, PlaceList } from '../../src/protocol/commands';
import type { DocumentEdit, TableChoice } from '../../src/protocol/messages';
import { Editor, eventually } from './editor';
import { BROKEN, CHANNEL, SALES, TWO_CHANNELS, WAREHOUSE } from './fixtures';

describe('CodeLens', () => {
  it('carries the places that it counts, and a way to the graph', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const commands = (await editor.lenses('gold/sales.sql')).map(({ command }) => command);

    const upstream = commands.find((command) => command?.title.includes('1 upstream'));
    expect(upstream?.command).toBe('lineageLens.showPlaces');
    const { places } = upstream?.arguments?.[0] as PlaceList;
    expect(places).toMatchObject([{ label: 'silver.orders', target: { uri: editor.uri('silver/orders.sql') } }]);

    const graph = commands.find((command) => command?.command === 'lineageLens.openGraph');
    const view = await editor.request<GraphView>('lineageLens/graphView', graph?.arguments?.[0] as GraphTarget);
    expect(view.nodes.map(({ name }) => name).sort()).toEqual(['gold.sales', 'silver.orders']);
  });

  it('is refreshed when another file changes', async () => {
    const editor = await Editor.start(WAREHOUSE);
    await eventually(() => editor.sent('workspace/codeLens/refresh').length).toBeGreaterThan(0);
    const before = editor.sent('workspace/codeLens/refresh').length;
    await editor.open('gold/channel.sql', CHANNEL);
    await eventually(() => editor.sent('workspace/codeLens/refresh').length).toBeGreaterThan(before);
    expect((await editor.lenses('silver/orders.sql')).map(({ command }) => command?.title)).toContain('2 downstream');
  });
});

describe('hover', () => {
  it('links to places and to the graph, with arguments that survive being decoded twice', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const hover = await editor.hover('gold/sales.sql', 'amount');
    const links = [...(hover?.value ?? '').matchAll(/\]\(command:([\w.]+)\?([^) ]*)/g)].map(([, command, query]) => ({
      command,
      argument: (JSON.parse(decodeURIComponent(decodeURIComponent(query ?? ''))) as unknown[])[0],
    }));
    expect(links).toContainEqual({
      command: 'lineageLens.openPlace',
      argument: expect.objectContaining({ uri: editor.uri('silver/orders.sql') }),
    });
    expect(links).toContainEqual({
      command: 'lineageLens.openGraph',
      argument: expect.objectContaining({ root: editor.uri('') }),
    });
  });

  it("makes no link out of the user's text", async () => {
    const sql = "CREATE TABLE t (plain INT COMMENT '[run](command:lineageLens.openPlace?x)');";
    const editor = await Editor.start({ 't.sql': sql }, { client: 'capable' });
    const hover = await editor.hover('t.sql', 'plain');
    expect(hover?.value).toContain('run');
    expect(hover?.value).not.toMatch(/(?<!\\)\]\(command:/);
  });
});

describe('navigation', () => {
  it('finds definitions, references and symbols across files', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const definition = editor.at('silver/orders.sql', 'price');
    const use = editor.at('gold/sales.sql', 'price');

    expect(await editor.request('textDocument/definition', use)).toMatchObject([
      { uri: definition.textDocument.uri, range: { start: definition.position } },
    ]);
    const references = (includeDeclaration: boolean): Promise<Location[]> =>
      editor.request('textDocument/references', { ...definition, context: { includeDeclaration } });
    expect(await references(false)).toMatchObject([{ uri: use.textDocument.uri, range: { start: use.position } }]);
    expect(await references(true)).toHaveLength(2);
    expect(await editor.symbolUris('amount')).toEqual([editor.uri('gold/sales.sql')]);
  });

  it('answers nothing for a file that it does not know', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const nowhere = { textDocument: { uri: editor.uri('nowhere.sql') }, position: { line: 3, character: 3 } };
    expect(await editor.request('textDocument/hover', nowhere)).toBeNull();
    expect(await editor.request('textDocument/definition', nowhere)).toEqual([]);
    expect(await editor.lenses('nowhere.sql')).toEqual([]);
  });
});

describe('diagnostics', () => {
  it("names the rule, and points at a finding's other places", async () => {
    const path = 'gold/channel.sql';
    const editor = await Editor.start({ ...WAREHOUSE, [path]: TWO_CHANNELS });
    const other = { uri: editor.uri(path), range: { start: editor.at(path, "'shop'").position } };
    await eventually(() => editor.diagnostics(path)).toMatchObject([
      { code: 'gold-literal', source: 'Lineage Lens', relatedInformation: [{ location: other }] },
    ]);
  });
});

describe('code actions', () => {
  it('acknowledges a literal with the reason given, and removes the comment once it is stale', async () => {
    const path = 'gold/channel.sql';
    const editor = await Editor.start({ ...WAREHOUSE, [path]: CHANNEL });
    await editor.open(path);
    await eventually(() => editor.codes(path)).toEqual(['gold-literal']);

    const [action] = await editor.actions(path, "'web'");
    expect(action?.command?.command).toBe('lineageLens.acknowledge');
    const params = { ...(action?.command?.arguments?.[0] as object), reason: 'only one channel' };
    await editor.apply(path, [await editor.request<DocumentEdit>('lineageLens/acknowledgement', params)]);
    expect(editor.text(path)).toContain('-- lineage-lens: allow gold-literal only one channel');
    await eventually(() => editor.codes(path)).toEqual([]);

    await editor.type(path, editor.text(path).replace("'web'", 'price'));
    await eventually(() => editor.codes(path)).toEqual(['unused-acknowledgement']);
    const [removal] = await editor.actions(path, 'allow');
    await editor.apply(path, removal?.edit?.changes?.[editor.uri(path)] ?? []);
    expect(editor.text(path)).not.toContain('lineage-lens');
  });

  it('offers the nearest column for a misspelt one', async () => {
    const path = 'gold/sales.sql';
    const editor = await Editor.start(WAREHOUSE);
    await editor.open(path, SALES.replace('price', 'prise'));
    const [fix] = await editor.actions(path, 'prise');
    await editor.apply(path, fix?.edit?.changes?.[editor.uri(path)] ?? []);
    expect(editor.text(path)).toBe(SALES);
  });
});

describe("the extension's own messages", () => {
  it('tells how much was analysed, and lists the gaps', async () => {
    const editor = await Editor.start({ ...WAREHOUSE, 'broken.sql': BROKEN });
    await eventually(() => editor.status()).toMatchObject({ indexing: false, files: 3, gaps: 1 });
    expect(await editor.request<PlaceChoice[]>('lineageLens/gaps')).toMatchObject([
      { detail: 'syntax · root · broken.sql:1', target: { uri: editor.uri('broken.sql') } },
    ]);
  });

  it('finds what to draw, and the way back to the SQL', async () => {
    const editor = await Editor.start(WAREHOUSE);
    const tables = await editor.request<TableChoice[]>('lineageLens/tables');
    expect(tables.map(({ name }) => name).sort()).toEqual(['gold.sales', 'silver.orders']);

    const { textDocument, position } = editor.at('gold/sales.sql', 'amount');
    const target = await editor.request<GraphTarget>('lineageLens/focusAt', { uri: textDocument.uri, position });
    expect(target.focus.column).toBeDefined();
    const view = await editor.request<GraphView>('lineageLens/graphView', target);
    const location = view.nodes.find(({ name }) => name === 'silver.orders')?.location;
    expect(await editor.request('lineageLens/locate', { root: target.root, location })).toMatchObject({
      uri: editor.uri('silver/orders.sql'),
    });
  });
});
