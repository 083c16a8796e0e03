import { type ChangeKind, type Effect, EFFECTS } from './impact-report';
import type { StatementLineage } from './lineage';
import type { Runner, Support } from './link';
import { placeLabel, locate, type Place } from './location';
import { describeSupport } from './support-text';
import type { TableName } from './table-name';

/** The difference between two revisions, and what follows from it. */
export interface Impact {
  /** Only those made by an edit. What follows from them downstream is in `affected`. */
  readonly changes: readonly Change[];
  readonly affected: readonly Affected[];
  /** The consumers that only manual or synced lineage shows. */
  readonly linked: readonly LinkedAffected[];
  /** Some statements are yet to be looked at, so more may be affected. */
  readonly isPartial?: boolean;
}

export interface Change {
  readonly kind: ChangeKind;
  readonly table: TableName;
  readonly column: { readonly name: string; readonly key: string } | undefined;
  /** The new name of what was renamed. */
  readonly renamedTo?: { readonly text: string; readonly key: string };
  readonly description: string;
  readonly place: Place | undefined;
  /** The table's name in its edited statement, where `place` lies elsewhere. An acknowledgement may cover either. */
  readonly anchor?: Place;
  /** The statement that makes it when it runs. What runs earlier is not affected. */
  readonly by?: StatementLineage;
  /** The paths of the struct fields that a retyped column no longer has. */
  readonly lostFields?: readonly (readonly string[])[];
  /** Its place is in text that the change deletes. */
  readonly isInBase?: boolean;
  /** False where the table may be as it was all the same: a half-typed definition, or one of several. */
  readonly certain: boolean;
}

export interface Affected {
  readonly statement: StatementLineage;
  readonly target: TableName | undefined;
  readonly effect: Effect;
  readonly reason: string;
  /** Never empty. */
  readonly places: readonly Place[];
  readonly causes: readonly Change[];
  readonly via: readonly TableName[];
  readonly acknowledged: string | undefined;
}

/** No text of it is at hand, so it is never said to break. */
export interface LinkedAffected extends Omit<Affected, 'statement' | 'places'> {
  readonly effect: 'stale' | 'possible';
  /** Set where there is no `target`. */
  readonly runner: Runner | undefined;
  readonly supports: readonly Support[];
}

export const NO_IMPACT: Impact = { changes: [], affected: [], linked: [] };

export function linkedName({ target, runner }: LinkedAffected): string {
  return target?.text ?? runner?.name ?? '';
}

/** `read price, which is dropped (collected from …)` */
export function linkedReason({ reason, supports }: LinkedAffected): string {
  return `${reason} (${supports.map(describeSupport).join('; ')})`;
}

export function consumerName({ target, statement }: Pick<Affected, 'target' | 'statement'>): string {
  const graph = statement.graphs?.declared?.name;
  if (graph) return `property graph ${graph.text}`;
  return target?.text ?? `${statement.source.runner ?? 'query'} at ${placeLabel(locate(statement))}`;
}

const EFFECT_WORDS: Readonly<Record<Effect, readonly [one: string, many: string]>> = {
  breaks: ['breaks', 'break'],
  changes: ['changes', 'change'],
  stale: ['stale', 'stale'],
  possible: ['possible', 'possible'],
};

/** `2 break, 3 stale` */
export function summariseEffects(affected: readonly Pick<Affected, 'effect'>[]): string {
  return EFFECTS.flatMap((effect) => {
    const { length } = affected.filter((consumer) => consumer.effect === effect);
    return length > 0 ? [`${length} ${EFFECT_WORDS[effect][length === 1 ? 0 : 1]}`] : [];
  }).join(', ');
}
