import * as vscode from 'vscode';
import type { Location } from '../model/location';
import type { EditorCommands } from '../protocol/commands';
import { acknowledge } from './acknowledge';
import { chooseRoot } from './choose-root';
import { cursor } from './cursor';
import { showDeadEnds } from './dead-ends';
import type { GraphPanel } from './graph-panel';
import { chooseGraphTarget, pickTable } from './graph-target';
import { COPY_IMPACT, GRAPH_IMPACT, MORE_IMPACT, OPEN_LOCATION } from './impact-html';
import type { ImpactPanel } from './impact-panel';
import type { LineageClient } from './lineage-client';
import { openLocation, openPlace, showPlaces } from './places';
import { recordRule } from './record-rule';
import { register } from './register';
import { SET_DIALECT_COMMAND, setDialect } from './set-dialect';

export const SHOW_GAPS_COMMAND = 'lineageLens.showGaps';

/** Re-index is not among them: the server offers it, and the language client registers it. */
export function registerCommands(server: LineageClient, panel: GraphPanel, impact: ImpactPanel): vscode.Disposable {
  const editorCommands: { [Name in keyof EditorCommands]: (argument: EditorCommands[Name]) => Promise<void> } = {
    'lineageLens.openPlace': openPlace,
    'lineageLens.showPlaces': showPlaces,
    'lineageLens.openGraph': (target) => panel.show(target),
    'lineageLens.acknowledge': (finding) => acknowledge(server, finding),
    'lineageLens.openImpact': (target) => impact.show(target),
    'lineageLens.recordRule': (draft) => recordRule(server, draft),
  };
  const reportCommands = {
    [OPEN_LOCATION]: ({ root, location }: { root: string; location: Location }) => openLocation(server, root, location),
    [COPY_IMPACT]: () => impact.copy(),
    [MORE_IMPACT]: () => impact.showMore(),
    [GRAPH_IMPACT]: (root: string) => showImpactGraph(server, panel, root, impact.viewColumn),
  };
  const paletteCommands = {
    'lineageLens.showGraph': async (): Promise<void> => {
      const target = await chooseGraphTarget(server);
      if (target) await panel.show(target);
    },
    'lineageLens.findTable': async (): Promise<void> => {
      const target = await pickTable(server);
      if (target) await panel.show(target);
    },
    'lineageLens.showImpactGraph': async (): Promise<void> => {
      const root = await chooseRoot(server);
      if (root !== undefined) await showImpactGraph(server, panel, root);
    },
    'lineageLens.showImpact': async (): Promise<void> => {
      const root = await chooseRoot(server);
      if (root !== undefined) await impact.show({ root });
    },
    'lineageLens.whatIfDropped': () => whatIfDropped(server, impact),
    'lineageLens.showDeadEnds': () => showDeadEnds(server),
    [SHOW_GAPS_COMMAND]: () => showGaps(server),
    [SET_DIALECT_COMMAND]: () => setDialect(server),
  };
  return register({ ...editorCommands, ...reportCommands, ...paletteCommands });
}

async function showImpactGraph(
  server: LineageClient,
  panel: GraphPanel,
  root: string,
  viewColumn?: vscode.ViewColumn,
): Promise<void> {
  const focus = await server.request('lineageLens/impactFocus', { root });
  if (focus) await panel.show({ root, focus }, { impact: true, viewColumn });
  else void vscode.window.showInformationMessage('No change to a table in the graph appears.');
}

async function whatIfDropped(server: LineageClient, impact: ImpactPanel): Promise<void> {
  const at = cursor();
  const target = at && (await server.request('lineageLens/dropTargetAt', at));
  if (target) await impact.show(target);
  else void vscode.window.showInformationMessage('Put the cursor on a stored table or on one of its columns first.');
}

async function showGaps(server: LineageClient): Promise<void> {
  const places = await server.request('lineageLens/gaps', {});
  if (places.length > 0) await showPlaces({ heading: 'What Lineage Lens could not see', places });
  else void vscode.window.showInformationMessage('Lineage Lens found no gaps in the files that it has read.');
}
