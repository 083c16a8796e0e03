import * as vscode from 'vscode';
import { groupBy } from '../../model/collections';
import type { Location } from '../../model/location';
import type { DriftChoice } from '../../protocol/messages';
import type { LineageClient } from '../lineage-client';
import { withoutIcons, withoutLinks } from '../literal-text';
import { pickFromMany } from '../pick-from-many';
import { openLocation } from '../places';
import { chooseFolder } from './folder';

type Item = vscode.QuickPickItem & { readonly location?: Location | undefined };

export async function showDrift(server: LineageClient): Promise<void> {
  const root = (await chooseFolder())?.toString();
  if (root === undefined) return;
  const first = await server.request('lineageLens/drift', { root, query: '' });
  const { basis } = first;
  if (first.total === 0) {
    void vscode.window.showInformationMessage(withoutLinks(`No drift appears. ${basis}`));
    return;
  }
  const picked = await pickFromMany({
    // In the title, which wraps and stays in sight while the list is filtered.
    title: `Drift. ${basis}`,
    first,
    search: (query) => server.request('lineageLens/drift', { root, query }),
    itemsOf,
  });
  if (picked?.location) await openLocation(server, root, picked.location);
}

function itemsOf(edges: readonly DriftChoice[]): Item[] {
  return [...groupBy(edges, ({ heading }) => heading)].flatMap(([heading, alike]): Item[] => [
    { label: heading, kind: vscode.QuickPickItemKind.Separator },
    ...alike.map(({ label, detail, location }) => ({
      label: withoutIcons(label),
      detail: withoutIcons(detail),
      location,
    })),
  ]);
}
