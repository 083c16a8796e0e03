import * as vscode from 'vscode';
import type { CollectedEdge } from '../../model/evidence-outline';
import type { Excerpt } from '../../protocol/excerpt';
import type { LineageClient } from '../lineage-client';
import { withoutIcons } from '../literal-text';
import { pickFromMany } from '../pick-from-many';
import type { CommandLine } from './command-line';
import { chooseTrustedFolder } from './folder';

export async function forgetEdge(server: LineageClient, commandLine: CommandLine): Promise<void> {
  const folder = await chooseTrustedFolder();
  if (!folder) return;
  const search = (query: string): Promise<Excerpt<CollectedEdge>> =>
    server.request('lineageLens/collectedEdges', { root: folder.toString(), query });
  const first = await search('');
  if (first.total === 0) {
    void vscode.window.showInformationMessage('No edge has been collected. Declared edges are in lineage-lens.yml.');
    return;
  }
  const picked = await pickFromMany({
    title: 'Forget a collected edge',
    first,
    search,
    itemsOf: (edges) =>
      edges.map((edge) => ({ label: withoutIcons(edge.label), detail: withoutIcons(edge.origins), edge })),
  });
  if (!picked) return;

  const { label, ends } = picked.edge;
  const detail = 'Its runs and its columns go too. It comes back if a later sync sees it.';
  if (!(await vscode.window.showWarningMessage(`Forget ${label}?`, { modal: true, detail }, 'Forget'))) return;
  const outcome = await commandLine.run({ title: `Forgetting ${label}`, folder, command: 'forget', operands: ends });
  if (outcome) void commandLine.report(outcome);
}
