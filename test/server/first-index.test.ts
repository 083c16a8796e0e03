import { describe, expect, it } from 'vitest';
import { CancellationTokenSource, LSPErrorCodes, type Location } from 'vscode-languageserver';
import { Editor, eventually } from './editor';

const READERS = 2000;
const FILES = {
  ...Object.fromEntries(
    Array.from({ length: READERS }, (_, n) => [`m/${n}.sql`, `CREATE TABLE t${n} AS SELECT net FROM sales;`]),
  ),
  'z/sales.sql': 'CREATE TABLE sales AS SELECT price - tax AS net FROM orders;',
};

describe('during the first index', () => {
  it('answers for the open file, holds back whole-workspace lists, and lets those be cancelled', async () => {
    const editor = await Editor.start(FILES, { waitForIndex: false });
    const references = { ...editor.at('z/sales.sql', 'net'), context: { includeDeclaration: false } };
    const source = new CancellationTokenSource();
    void editor.open('z/sales.sql');
    const kept = editor.request<Location[]>('textDocument/references', references);
    const dropped = [
      editor.request('textDocument/references', references, source.token),
      editor.request('lineageLens/tables', {}, source.token),
    ].map((request) => request.catch((error: { code: number }) => error.code));
    const early = await editor.hover('z/sales.sql', 'net');
    expect(early?.value).toMatch(/still being indexed[^]*price/);

    source.cancel();
    expect(await Promise.all(dropped)).toEqual([LSPErrorCodes.RequestCancelled, LSPErrorCodes.RequestCancelled]);
    expect((await editor.lenses('z/sales.sql')).map(({ command }) => command?.title)).toContain('1 upstream so far');
    expect(await kept).toHaveLength(READERS);
    expect((await editor.hover('z/sales.sql', 'net'))?.value).not.toContain('still being indexed');
  });

  it('keeps an edit made meanwhile, and refuses a waiting request whose position it moved', async () => {
    const editor = await Editor.start(FILES, { waitForIndex: false });
    void editor.open('m/7.sql');
    const moved = editor.request('textDocument/definition', editor.at('m/7.sql', 'net'));
    void editor.type('m/7.sql', 'CREATE TABLE t7 AS SELECT gross FROM sales;');

    await expect(moved).rejects.toMatchObject({ code: LSPErrorCodes.ContentModified });
    await eventually(() => editor.codes('m/7.sql')).toContain('missing-column');
  });
});
