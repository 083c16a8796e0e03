import { describe, expect, it } from 'vitest';
import { Editor, eventually } from './editor';
import { BROKEN, CHANNEL, ORDERS, ORDERS_WITHOUT_PRICE, SALES } from './fixtures';

const TWO_WAREHOUSES = {
  'a/orders.sql': ORDERS,
  'a/sales.sql': SALES,
  'b/orders.sql': ORDERS_WITHOUT_PRICE,
  'b/sales.sql': SALES,
};

describe('workspace folders', () => {
  it('analyses each apart from the others', async () => {
    const editor = await Editor.start(TWO_WAREHOUSES, { folders: ['a', 'b'] });
    await eventually(() => editor.codes('b/sales.sql')).toEqual(['missing-column']);
    expect(editor.codes('a/sales.sql')).toEqual([]);
    expect(await editor.symbolUris('amount')).toHaveLength(2);
  });

  it('follows folders that are added and removed, with their open files', async () => {
    const editor = await Editor.start(TWO_WAREHOUSES, { folders: ['a'] });
    const change = (event: object): Promise<void> =>
      editor.notify('workspace/didChangeWorkspaceFolders', { event: { added: [], removed: [], ...event } });
    await editor.open('b/sales.sql', SALES.replace('amount', 'unsaved'));

    await change({ added: [editor.folder('b')] });
    await eventually(() => editor.codes('b/sales.sql')).toEqual(['missing-column']);
    expect(await editor.symbolUris('unsaved')).toEqual([editor.uri('b/sales.sql')]);

    await change({ removed: [editor.folder('b')] });
    await eventually(() => editor.codes('b/sales.sql')).toEqual([]);
    expect((await editor.hover('b/sales.sql', 'unsaved'))?.value).toContain('analysed on its own');
  });

  it('counts a file in a nested folder once, and still shows it to the outer folder', async () => {
    const files = { 'orders.sql': ORDERS, 'inner/sales.sql': SALES, 'inner/broken.sql': BROKEN };
    const editor = await Editor.start(files, { folders: ['', 'inner'] });
    await eventually(() => editor.status()).toMatchObject({ files: 3, gaps: 1 });
    expect(await editor.request('lineageLens/gaps')).toHaveLength(1);
    expect(await editor.symbolUris('amount')).toHaveLength(1);
    expect((await editor.lenses('orders.sql')).map(({ command }) => command?.title)).toContain('1 downstream');
  });
});

describe('a document outside every folder', () => {
  it.each(['untitled:Untitled-1', 'elsewhere/channel.sql'])('gets answers on its own: %s', async (path) => {
    const editor = await Editor.start({}, { folders: [] });
    await editor.open(path, ORDERS + CHANNEL);
    await eventually(() => editor.codes(path)).toEqual(['gold-literal']);
    expect(await editor.request('textDocument/definition', editor.at(path, "id, 'web'"))).toMatchObject([
      { uri: editor.uri(path), range: { start: { line: 0 } } },
    ]);
    await editor.close(path);
    await eventually(() => editor.codes(path)).toEqual([]);
  });
});
