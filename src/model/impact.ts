import { type ChangeKind, type Effect, EFFECTS } from './impact-report';
import type { StatementLineage } from './lineage';
import { placeLabel, locate, type Place } from './location';
import type { TableName } from './table-name';

/** The difference between two revisions, and what follows from it. */
export interface Impact {
  /** Only those made by an edit. What follows from them downstream is in `affected`. */
  readonly changes: readonly Change[];
  readonly affected: readonly Affected[];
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

export const NO_IMPACT: Impact = { changes: [], affected: [] };

export function consumerName({ target, statement }: Pick<Affected, 'target' | 'statement'>): string {
  return target?.text ?? `${statement.source.runner ?? 'query'} at ${placeLabel(locate(statement))}`;
}

const EFFECT_WORDS: Readonly<Record<Effect, readonly [one: string, many: string]>> = {
  breaks: ['breaks', 'break'],
  changes: ['changes', 'change'],
  stale: ['stale', 'stale'],
  possible: ['possible', 'possible'],
};

/** `2 break, 3 stale` */
export function summariseEffects(affected: readonly Affected[]): string {
  return EFFECTS.flatMap((effect) => {
    const { length } = affected.filter((consumer) => consumer.effect === effect);
    return length > 0 ? [`${length} ${EFFECT_WORDS[effect][length === 1 ? 0 : 1]}`] : [];
  }).join(', ');
}
