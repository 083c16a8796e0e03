// The user's edges, one for each pair of ends, and what keeps one out of Unity Catalog.
import { groupBy } from '../../../../model/collections';
import { type Dataset, endKey } from '../../../../model/evidence';
import type { Link } from '../../../../model/link';

export interface ColumnPair {
  readonly source: string;
  readonly target: string;
}

export interface Declaration {
  readonly from: Dataset;
  readonly to: Dataset;
  readonly columns: readonly ColumnPair[];
  /** `SAP:VBAP -> prod.bronze.sale`. */
  readonly text: string;
  /** In the configuration, from 0. */
  readonly line: number | undefined;
}

export function declarationsOf(links: readonly Link[]): Declaration[] {
  const groups = groupBy(links, ({ ends }) => ends.map((end) => end && endKey(end)).join('\n'));
  return [...groups.values()].flatMap((group) => {
    const { ends, support } = group[0] as Link;
    const [from, to] = ends;
    if (!to) return [];
    const pairs = group.flatMap(({ fromColumn, toColumn }) =>
      fromColumn && toColumn ? [{ source: fromColumn.text, target: toColumn.text }] : [],
    );
    const columns = [...new Map(pairs.map((pair) => [pairKey(pair), pair])).values()];
    return [{ from, to, columns, text: `${textOf(from)} -> ${textOf(to)}`, line: support.line }];
  });
}

export function pairKey({ source, target }: { readonly [Side in keyof ColumnPair]?: string | null }): string {
  return `${source ?? ''}\n${target ?? ''}`.toLowerCase();
}

export function textOf(end: Dataset): string {
  if (end.kind === 'outside') return `${end.system}:${end.name}`;
  return end.kind === 'table' ? end.parts.join('.') : end.path;
}

export function hasOutsideEnd({ from, to }: Declaration): boolean {
  return from.kind === 'outside' || to.kind === 'outside';
}

/** Why it cannot be published, as far as its names show. */
export function faultOf({ from, to }: Declaration): string | undefined {
  if (endKey(from) === endKey(to)) return 'Both ends are the same object. Correct one of them.';
  return faultOfEnd(from) ?? faultOfEnd(to);
}

function faultOfEnd(end: Dataset): string | undefined {
  const name = textOf(end);
  if (end.kind === 'outside')
    return end.system.trim() && end.name.trim() ? undefined : 'An outside object needs both a system and a name.';
  if (end.kind !== 'table') return undefined;
  if (/[{}]/.test(name)) return `${name} holds a variable. Write the table's real name.`;
  if (end.parts.length < 3) return `${name} names no catalog. Write all three parts, or set defaultCatalog.`;
  if (end.parts[0]?.toLowerCase() === 'hive_metastore')
    return `${name} is not in Unity Catalog, so it can have no lineage there. Declare it as an outside object.`;
  if (end.parts.length > 3 || end.parts.some((part) => /^$|[ ./\p{Cc}]/u.test(part)))
    return `${name} is not a name that Unity Catalog allows. Correct it.`;
  return undefined;
}
