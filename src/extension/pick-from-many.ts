import * as vscode from 'vscode';
import { count } from '../model/text';
import type { Excerpt } from '../protocol/excerpt';
import { showFailure } from './failure';
import { oneAtATime } from './one-at-a-time';

interface LongList<Entry, Item> {
  readonly title: string;
  /** The answer to an empty query. */
  readonly first: Excerpt<Entry>;
  readonly search: (query: string) => Promise<Excerpt<Entry>>;
  readonly itemsOf: (entries: readonly Entry[]) => Item[];
}

/** A quick pick over a list that may have been cut short. If it was, what the user types goes to the server. */
export async function pickFromMany<Entry, Item extends vscode.QuickPickItem>({
  title,
  first,
  search,
  itemsOf,
}: LongList<Entry, Item>): Promise<Item | undefined> {
  if (first.items.length === first.total)
    return vscode.window.showQuickPick(itemsOf(first.items), { title, matchOnDetail: true });

  const pick = vscode.window.createQuickPick<Item>();
  const show = ({ items, total }: Excerpt<Entry>): void => {
    const left = total - items.length;
    pick.title = left > 0 ? `${title} (${count(left, 'entry is', 'entries are')} not listed: type to search)` : title;
    // VS Code's own filter would hide a match whose words are in another order.
    pick.items = itemsOf(items).map((item) => ({ ...item, alwaysShow: true }));
    pick.busy = false;
  };
  const update = oneAtATime(async () => {
    const query = pick.value;
    const found = await search(query);
    if (query === pick.value) show(found);
  });
  pick.matchOnDetail = true;
  show(first);
  return new Promise<Item | undefined>((resolve) => {
    pick.onDidChangeValue(() => {
      pick.busy = true;
      update().catch((error: unknown) => {
        resolve(undefined);
        showFailure(error);
      });
    });
    pick.onDidAccept(() => {
      // While it is busy, the items are those of an earlier query.
      if (!pick.busy && pick.selectedItems[0]) resolve(pick.selectedItems[0]);
    });
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}
