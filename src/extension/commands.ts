import * as vscode from 'vscode';
import type { EditorCommands } from '../protocol/commands';
import { acknowledge } from './acknowledge';
import type { GraphPanel } from './graph-panel';
import { chooseGraphTarget } from './graph-target';
import type { LineageClient } from './lineage-client';
import { openPlace, showPlaces } from './places';

export const SHOW_GAPS_COMMAND = 'lineageLens.showGaps';

/** Re-index is not among them: the server offers it, and the language client registers it. */
export function registerCommands(server: LineageClient, panel: GraphPanel): vscode.Disposable[] {
  const editorCommands: { [Name in keyof EditorCommands]: (argument: EditorCommands[Name]) => Promise<void> } = {
    'lineageLens.openPlace': openPlace,
    'lineageLens.showPlaces': showPlaces,
    'lineageLens.openGraph': ({ root, focus }) => panel.show(root, focus),
    'lineageLens.acknowledge': (finding) => acknowledge(server, finding),
  };
  const paletteCommands = {
    'lineageLens.showGraph': async (): Promise<void> => {
      const target = await chooseGraphTarget(server);
      if (target) await panel.show(target.root, target.focus);
    },
    [SHOW_GAPS_COMMAND]: () => showGaps(server),
  };
  return Object.entries({ ...editorCommands, ...paletteCommands }).map(([name, run]) =>
    vscode.commands.registerCommand(name, run),
  );
}

async function showGaps(server: LineageClient): Promise<void> {
  const places = await server.request('lineageLens/gaps', {});
  if (places.length > 0) await showPlaces({ heading: 'What Lineage Lens could not see', places });
  else void vscode.window.showInformationMessage('Lineage Lens found no gaps in the files that it has read.');
}
