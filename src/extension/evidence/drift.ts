import * as vscode from 'vscode';
import { groupBy } from '../../model/collections';
import type { Location } from '../../model/location';
import type { LineageClient } from '../lineage-client';
import { withoutIcons, withoutLinks } from '../literal-text';
import { openLocation } from '../places';
import { chooseFolder } from './folder';

type Item = vscode.QuickPickItem & { readonly location?: Location | undefined };

export async function showDrift(server: LineageClient): Promise<void> {
  const root = (await chooseFolder())?.toString();
  if (root === undefined) return;
  const { edges, basis } = await server.request('lineageLens/drift', { root });
  if (edges.length === 0) {
    void vscode.window.showInformationMessage(withoutLinks(`No drift appears. ${basis}`));
    return;
  }
  const items = [...groupBy(edges, ({ heading }) => heading)].flatMap(([heading, alike]): Item[] => [
    { label: heading, kind: vscode.QuickPickItemKind.Separator },
    ...alike.map(({ label, detail, location }) => ({
      label: withoutIcons(label),
      detail: withoutIcons(detail),
      location,
    })),
  ]);
  // In the title, which wraps and stays in sight while the list is filtered.
  const picked = await vscode.window.showQuickPick(items, { title: `Drift. ${basis}`, matchOnDetail: true });
  if (picked?.location) await openLocation(server, root, picked.location);
}
