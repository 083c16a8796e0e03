import { describe, expect, it } from 'vitest';
import { Editor, eventually } from './editor';
import { CHANNEL, TWO_CHANNELS, WAREHOUSE } from './fixtures';

describe('an editor without the extension', () => {
  it("gets links to files, and none of the extension's commands", async () => {
    const editor = await Editor.start(WAREHOUSE, { client: 'capable' });
    const hover = await editor.hover('gold/sales.sql', 'amount');
    expect(hover?.value).toContain(`](${editor.uri('silver/orders.sql')}#L1`);
    expect(hover?.value).not.toContain('command:');
    const lenses = await editor.lenses('gold/sales.sql');
    expect(lenses.map(({ command }) => command)).toContainEqual({ title: '1 upstream', command: '' });
    expect(JSON.stringify(lenses)).not.toContain('lineageLens.');
  });

  it('acknowledges with a plain edit', async () => {
    const path = 'gold/channel.sql';
    const editor = await Editor.start({ ...WAREHOUSE, [path]: CHANNEL }, { client: 'capable' });
    await editor.open(path);
    await eventually(() => editor.codes(path)).toEqual(['gold-literal']);
    const [action] = await editor.actions(path, "'web'");
    await editor.apply(path, action?.edit?.changes?.[editor.uri(path)] ?? []);
    expect(editor.text(path)).toContain('-- lineage-lens: allow gold-literal TODO');
    await eventually(() => editor.codes(path)).toEqual([]);
  });
});

describe('an editor that declares no capabilities', () => {
  it('gets plain text and diagnostics, and no other message', async () => {
    const editor = await Editor.start({ ...WAREHOUSE, 'gold/channel.sql': TWO_CHANNELS }, { client: 'minimal' });
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
    expect(editor.diagnostics('gold/channel.sql')[0]).not.toHaveProperty('relatedInformation');

    const hover = await editor.hover('gold/sales.sql', 'amount');
    expect(hover?.kind).toBe('plaintext');
    expect(hover?.value).toContain('price * quantity');
    expect(hover?.value).not.toMatch(/\]\(|\*\*|[`\\_]|&\w+;/);
    expect(new Set(editor.received.map(({ method }) => method))).toEqual(new Set(['textDocument/publishDiagnostics']));
  });

  it('can send its settings, and re-index by command', async () => {
    const editor = await Editor.start(WAREHOUSE, { client: 'minimal' });
    editor.write({ 'gold/channel.sql': CHANNEL });
    await editor.request('workspace/executeCommand', { command: 'lineageLens.reindex' });
    await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
    const settings = { lineageLens: { rules: { 'gold-literal': 'off' } } };
    await editor.notify('workspace/didChangeConfiguration', { settings });
    await eventually(() => editor.codes('gold/channel.sql')).toEqual([]);
  });
});

describe('the command line', () => {
  it('names the folder for an editor that names none', async () => {
    const editor = await Editor.start(WAREHOUSE, { folders: [], flags: ['--root', '.'] });
    expect(await editor.symbolUris('price')).toEqual([expect.stringMatching(/silver\/orders\.sql$/)]);
  });
});
