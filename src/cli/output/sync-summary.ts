import type { SyncOutcome } from '../../connectors/core/run';
import { edgeKey, evidencePath } from '../../model/evidence';
import { count } from '../../model/text';

export function syncSummary({ set, previous, seen, skipped, isStored }: SyncOutcome): string {
  const before = new Set(previous?.edges.map(edgeKey));
  const after = new Set(set.edges.map(edgeKey));
  const added = [...after].filter((key) => !before.has(key)).length;
  const removed = [...before].filter((key) => !after.has(key)).length;
  const changes = `${added} new${removed > 0 ? `, ${removed} removed` : ''}`;
  const unwanted =
    set.origin === 'catalog'
      ? `${count(skipped, 'edge')} that no chain joins to`
      : `${count(skipped, 'row')} with neither end in`;
  const left = skipped > 0 ? ` Left out ${unwanted} the workspace or a chosen catalog.` : '';
  if (!isStored) return `${set.label}: stored nothing.${left}`;
  const none = seen + skipped === 0 && set.lastSync.complete ? ' No row that was read holds any lineage.' : '';
  return `${set.label}: read ${count(seen, 'edge')} (${changes}). ${evidencePath(set.source)} now holds ${after.size}.${left}${none}`;
}
