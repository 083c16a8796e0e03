import { describe, expect, it } from 'vitest';
import {
  NotebookCellKind,
  Range,
  type CodeAction,
  type Hover,
  type Location,
  type TextDocumentEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { CLOSED_CELL_SCHEME } from '../../src/protocol/cells';
import type { DocumentEdit } from '../../src/protocol/messages';
import { jupyter } from '../host/jupyter';
import { Editor, eventually } from './editor';
import { CHANNEL, ORDERS, SALES } from './fixtures';

const PATH = 'load.ipynb';
const CELLS = ['# Sales', `%sql\n${SALES}`, `%sql\n${CHANNEL}`];
const FILES = { 'orders.sql': ORDERS, [PATH]: jupyter(CELLS) };

const cellUri = (id: number): string => `cell:/load#${id}`;
const at = (id: number, line: number, character: number) => ({
  textDocument: { uri: cellUri(id) },
  position: { line, character },
});

function open(editor: Editor, cells = CELLS, metadata: object = {}, language = 'python'): Promise<void> {
  const kindOf = (text: string) => (text.startsWith('# ') ? NotebookCellKind.Markup : NotebookCellKind.Code);
  return editor.notify('notebookDocument/didOpen', {
    notebookDocument: {
      uri: editor.uri(PATH),
      notebookType: 'jupyter-notebook',
      version: 1,
      metadata: { metadata },
      cells: cells.map((text, id) => ({ kind: kindOf(text), document: cellUri(id) })),
    },
    cellTextDocuments: cells.map((text, id) => ({ uri: cellUri(id), languageId: language, version: 1, text })),
  });
}

function change(editor: Editor, cells: object): Promise<void> {
  const notebookDocument = { uri: editor.uri(PATH), version: 2 };
  return editor.notify('notebookDocument/didChange', { notebookDocument, change: { cells } });
}

function edit(editor: Editor, id: number, range: Range, text: string): Promise<void> {
  return change(editor, { textContent: [{ document: { uri: cellUri(id), version: 2 }, changes: [{ range, text }] }] });
}

function standIn(editor: Editor, index: number): string {
  return URI.parse(editor.uri(PATH))
    .with({ scheme: CLOSED_CELL_SCHEME, fragment: String(index) })
    .toString();
}

describe('an open notebook', () => {
  it('answers in the lines of each cell', async () => {
    const editor = await Editor.start(FILES);
    await open(editor);
    const hover = await editor.request<Hover>('textDocument/hover', at(1, 2, 12));
    expect(hover.range).toEqual(Range.create(2, 11, 2, 16));
    expect(await editor.request('textDocument/definition', at(1, 2, 12))).toMatchObject([
      { uri: editor.uri('orders.sql') },
    ]);
    const params = { ...editor.at('orders.sql', 'price'), context: { includeDeclaration: false } };
    expect(await editor.request('textDocument/references', params)).toEqual([{ uri: cellUri(1), range: hover.range }]);
    expect(await editor.request('lineageLens/dropTargetAt', { uri: cellUri(1), ...at(1, 2, 12) })).toMatchObject({
      drop: 'silver.orders.price',
    });
    expect(await editor.lenses(cellUri(0))).toEqual([]);
    expect(new Set((await editor.lenses(cellUri(1))).map(({ range }) => range.start.line))).toEqual(new Set([1]));
  });

  it('has its diagnostics on its cells while it is open, and on stand-ins while it is not', async () => {
    const editor = await Editor.start(FILES);
    await eventually(() => editor.codes(standIn(editor, 2))).toEqual(['gold-literal']);
    await open(editor);
    await edit(editor, 1, Range.create(2, 11, 2, 16), 'prise');
    await eventually(() => editor.diagnostics(cellUri(1))).toContainEqual(
      expect.objectContaining({ code: 'missing-column', range: Range.create(2, 11, 2, 16) }),
    );
    await eventually(() => editor.codes(standIn(editor, 2))).toEqual([]);
    await eventually(() => editor.codes(cellUri(2))).toEqual(['gold-literal']);

    const notebookDocument = { uri: editor.uri(PATH) };
    await editor.notify('notebookDocument/didClose', { notebookDocument, cellTextDocuments: [] });
    await eventually(() => [1, 2].flatMap((id) => editor.codes(cellUri(id)))).toEqual([]);
    await eventually(() => editor.codes(standIn(editor, 2))).toEqual(['gold-literal']);
  });

  it('follows a cell that is moved', async () => {
    const editor = await Editor.start(FILES);
    await open(editor);
    const cells = [2, 1].map((id) => ({ kind: NotebookCellKind.Code, document: cellUri(id) }));
    await change(editor, { structure: { array: { start: 1, deleteCount: 2, cells } } });
    expect(await editor.symbolUris('gold.sales')).toEqual([cellUri(1)]);
    await change(editor, { structure: { array: { start: 1, deleteCount: 1 }, didClose: [{ uri: cellUri(2) }] } });
    expect(await editor.symbolUris('gold.channel')).toEqual([]);
  });

  it('acknowledges a finding in its cell', async () => {
    const editor = await Editor.start(FILES);
    await open(editor);
    const { textDocument, position } = at(2, 2, 12);
    const params = { textDocument, range: { start: position, end: position }, context: { diagnostics: [] } };
    const [action] = await editor.request<CodeAction[]>('textDocument/codeAction', params);
    const target = { ...action?.command?.arguments?.[0], reason: 'one shop' };
    const { uri, range, newText } = await editor.request<DocumentEdit>('lineageLens/acknowledgement', target);
    expect([uri, range.start.line, newText]).toEqual([cellUri(2), 2, '-- lineage-lens: allow gold-literal one shop\n']);
  });

  it('renames from a cell', async () => {
    const editor = await Editor.start(FILES);
    await open(editor);
    const range = Range.create(2, 11, 2, 16);
    expect(await editor.request('textDocument/prepareRename', at(1, 2, 12))).toEqual({ range, placeholder: 'price' });
    const rename = await editor.request<WorkspaceEdit>('textDocument/rename', { ...at(1, 2, 12), newName: 'cost' });
    const inCell = (rename.documentChanges as TextDocumentEdit[]).find((one) => one.textDocument.uri === cellUri(1));
    expect(inCell?.edits[0]).toMatchObject({ range, newText: 'cost' });
  });

  it.each([true, false])("changes nothing by being opened, in Databricks' language (git: %s)", async (git) => {
    const metadata = {
      'application/vnd.databricks.v1+notebook': { language: 'sql' },
      language_info: { name: 'python' },
    };
    const editor = await Editor.start({ [PATH]: jupyter([ORDERS], metadata), 'sales.sql': SALES }, { git });
    await open(editor, [ORDERS], metadata);
    expect(await editor.request('lineageLens/impact', { root: editor.uri('') })).toMatchObject({
      changes: { total: 0 },
      effects: [],
    });
    await edit(editor, 0, Range.create(0, 36, 0, 41), 'cost');
    await eventually(() => editor.codes(cellUri(0))).toEqual(['schema-break']);
  });

  it("takes a cell's own language", async () => {
    const editor = await Editor.start(FILES);
    await open(editor, [SALES], {}, 'sql');
    expect(await editor.symbolUris('gold.sales')).toEqual([cellUri(0)]);
  });
});

it('in another editor, a closed notebook is edited as JSON, with its escapes', async () => {
  const editor = await Editor.start(FILES, { client: 'capable' });
  const params = { ...editor.at('orders.sql', 'price'), context: { includeDeclaration: false } };
  const [reference] = await editor.request<Location[]>('textDocument/references', params);
  expect(reference).toMatchObject({ uri: editor.uri(PATH), range: { start: editor.at(PATH, 'price').position } });

  await editor.open(PATH);
  const [action] = await editor.actions(PATH, "'web'");
  await editor.apply(PATH, action?.edit?.changes?.[editor.uri(PATH)] ?? []);
  expect(JSON.parse(editor.text(PATH)).cells[2].source.join('')).toMatch(/allow gold-literal .*\nSELECT id/);
});
