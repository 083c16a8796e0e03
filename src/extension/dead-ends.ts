import * as vscode from 'vscode';
import { chooseRoot } from './choose-root';
import type { LineageClient } from './lineage-client';
import { withoutLinks } from './literal-text';
import { showPlaces } from './places';

export async function showDeadEnds(server: LineageClient): Promise<void> {
  const root = await chooseRoot(server);
  if (root === undefined) return;
  const { heading, places, basis } = await server.request('lineageLens/deadEnds', { root });
  // In the title, which wraps and stays in sight while the list is filtered.
  if (places.length > 0) await showPlaces({ heading: `${heading}. ${basis}`, places });
  else void vscode.window.showInformationMessage(withoutLinks(`No dead ends appear. ${basis}`));
}
