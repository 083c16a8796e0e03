import { Datastores } from '../graph/evidence/datastores';
import { type Config, OWN_DATASTORE } from '../model/config';
import type { EvidenceSet } from '../model/evidence';

export interface SourceReport extends Pick<EvidenceSet, 'source' | 'label' | 'origin' | 'lastSync' | 'windows'> {
  readonly edges: number;
  /** Those of `edges` that start at a column. */
  readonly columnEdges: number;
  /** `as` is `workspace`, or the name that its tables are shown under. */
  readonly datastores: readonly { readonly name: string; readonly as: string }[];
}

export function sourceReports(sets: readonly EvidenceSet[], config: Config): SourceReport[] {
  return sets.map((set) => {
    const { source, label, origin, lastSync, windows, edges, datastores = [] } = set;
    const placed = new Datastores(config, set);
    return {
      source,
      label,
      origin,
      lastSync,
      windows,
      edges: edges.length,
      columnEdges: edges.filter(({ fromColumn }) => fromColumn !== undefined).length,
      datastores: datastores.map((name) => ({ name, as: placed.shownAs(name) ?? OWN_DATASTORE })),
    };
  });
}
