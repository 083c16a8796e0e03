import type { Parser } from '../../parser';
import { close, open, type Rule, skipBrokenItem } from '../lists';

/** Items up to a closing bracket, which is left. There may be none, and a comma may follow the last. */
export function itemsBefore<T>(p: Parser, closing: string, item: Rule<T>): T[] {
  const items: T[] = [];
  while (!p.at(closing)) {
    const parsed = item(p);
    if (parsed !== undefined) items.push(parsed);
    if (!p.accept(',')) break;
  }
  return items;
}

/** The same in parentheses. A broken item does not cost the ones after it. */
export function looseList<T>(p: Parser, item: Rule<T>): T[] {
  if (!p.at('(')) {
    p.fail('"("');
    return [];
  }
  const opening = open(p);
  const items = itemsBefore(p, ')', () => {
    const parsed = item(p);
    if (!p.at(',') && !p.at(')')) skipBrokenItem(p, opening);
    return parsed;
  });
  close(p, opening);
  return items;
}
