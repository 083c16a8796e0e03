import { describe, expect, it } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { TRUST_GRANTED } from '../../src/protocol/messages';
import { Editor, eventually } from './editor';
import { CHANNEL, ORDERS, ORDERS_WITHOUT_PRICE, SALES, WAREHOUSE } from './fixtures';

const SILVER = 'silver/orders.sql';
const GOLD = 'gold/sales.sql';

const dropPrice = (editor: Editor): void => editor.write({ [SILVER]: ORDERS_WITHOUT_PRICE });

function everWarned(editor: Editor): boolean {
  return JSON.stringify(editor.sent('textDocument/publishDiagnostics')).includes('schema-break');
}

/** Waits for a publication that follows everything done so far. */
async function published(editor: Editor): Promise<void> {
  editor.write({ 'gold/channel.sql': CHANNEL });
  await editor.watcherSaw('Created', 'gold/channel.sql');
  await eventually(() => editor.codes('gold/channel.sql')).toEqual(['gold-literal']);
}

describe('against HEAD', () => {
  it('warns of an unsaved edit, marks the consumer, and stops when the edit is undone', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true });
    await editor.open(SILVER);
    await editor.type(SILVER, ORDERS_WITHOUT_PRICE);
    await eventually(() => editor.diagnostics(SILVER)).toMatchObject([
      {
        code: 'schema-break',
        severity: DiagnosticSeverity.Warning,
        relatedInformation: [{ location: { uri: editor.uri(GOLD), range: { start: { line: 1 } } } }],
      },
    ]);
    await eventually(() => editor.diagnostics(GOLD).find(({ code }) => code === 'schema-break')?.range.start.line).toBe(
      1,
    );
    await editor.type(SILVER, ORDERS);
    await eventually(() => [...editor.codes(SILVER), ...editor.codes(GOLD)]).toEqual([]);
  });

  it('sees an edit made before it started, and follows a commit and a reset that no watcher reports', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true, before: dropPrice });
    await eventually(() => editor.codes(SILVER)).toEqual(['schema-break']);
    editor.commit();
    await eventually(() => editor.codes(SILVER)).toEqual([]);
    editor.git('reset', '--soft', 'HEAD~');
    await eventually(() => editor.codes(SILVER)).toEqual(['schema-break']);
    editor.git('reset', '--hard');
    await editor.watcherSaw('Changed', SILVER);
    await eventually(() => editor.codes(SILVER)).toEqual([]);
  });

  it('marks the consumers of a deleted file, and not those of a moved one', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true });
    editor.remove(SILVER);
    await editor.watcherSaw('Deleted', SILVER);
    await eventually(() => editor.codes(GOLD)).toEqual(['schema-break']);
    editor.write({ 'silver/moved.sql': ORDERS });
    await editor.watcherSaw('Created', 'silver/moved.sql');
    await eventually(() => editor.codes(GOLD)).toEqual([]);
  });

  it('works in a folder below the top of a linked work tree', async () => {
    const files = { [`sql/${SILVER}`]: ORDERS, [`sql/${GOLD}`]: SALES };
    const before = (editor: Editor): void => editor.git('worktree', 'add', 'linked');
    const editor = await Editor.start(files, { git: true, before, folders: ['linked/sql'] });
    const path = `linked/sql/${SILVER}`;
    editor.write({ [path]: ORDERS_WITHOUT_PRICE });
    await editor.watcherSaw('Changed', path);
    await eventually(() => editor.codes(path)).toEqual(['schema-break']);
    editor.git('-C', 'linked', 'commit', '--all', '--message=Drop');
    await eventually(() => editor.codes(path)).toEqual([]);
  });

  it.each(['the watcher', 'the reloaded buffer', 'nothing'])(
    'flashes no warning in a switch of branch, of which it hears from %s',
    async (messenger) => {
      const renamed = { [SILVER]: ORDERS.replace('price', 'cost'), [GOLD]: SALES.replace('price', 'cost') };
      const before = (editor: Editor): void => {
        editor.git('switch', '--create', 'renamed');
        editor.write(renamed);
        editor.commit();
        editor.git('switch', 'main');
      };
      const editor = await Editor.start(WAREHOUSE, { git: true, before });
      await editor.open(SILVER);
      await editor.lenses(SILVER);
      editor.git('switch', 'renamed');
      if (messenger === 'the watcher') await editor.watcherSaw('Changed', SILVER);
      if (messenger === 'the reloaded buffer') await editor.type(SILVER, renamed[SILVER]);
      await published(editor);
      expect(everWarned(editor)).toBe(false);

      await editor.type(SILVER, ORDERS_WITHOUT_PRICE);
      await eventually(() => editor.diagnostics(SILVER)[0]?.message).toContain('cost');
    },
  );

  it('keeps comparing after the configuration changes', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true, before: dropPrice });
    editor.write({ 'lineage-lens.yml': 'rules:\n  schema-break: error\n' });
    await editor.watcherSaw('Created', 'lineage-lens.yml');
    await eventually(() => editor.diagnostics(SILVER)).toMatchObject([{ severity: DiagnosticSeverity.Error }]);
  });
});

describe('without git', () => {
  it('compares with the file as first opened, through a save and a close, until a re-index', async () => {
    const editor = await Editor.start(WAREHOUSE);
    await editor.open(SILVER);
    await editor.type(SILVER, ORDERS_WITHOUT_PRICE);
    await eventually(() => editor.codes(SILVER)).toEqual(['schema-break']);
    dropPrice(editor);
    await editor.close(SILVER);
    await editor.open(SILVER);
    await published(editor);
    expect(editor.codes(SILVER)).toEqual(['schema-break']);
    await editor.request('workspace/executeCommand', { command: 'lineageLens.reindex' });
    await eventually(() => editor.codes(SILVER)).toEqual([]);
  });

  it('leaves HEAD alone until the workspace is trusted', async () => {
    const editor = await Editor.start(WAREHOUSE, { git: true, trusted: false, before: dropPrice });
    await editor.open(SILVER);
    await published(editor);
    expect(everWarned(editor)).toBe(false);
    await editor.notify(TRUST_GRANTED, {});
    await eventually(() => editor.codes(SILVER)).toEqual(['schema-break']);
  });
});
