import { type Affected, type Change, consumerName, type Impact, summariseEffects } from '../model/impact';
import { listOf } from '../model/text';
import type { Rule, Violation } from './rule';

const MAX_RELATED = 100;

export const schemaBreak: Rule = {
  name: 'schema-break',
  severity: 'warning',
  summary: 'A change since the last commit breaks or alters a statement that reads the changed table.',
  perChange: true,
  *check({ impact, source }) {
    const open = impact.affected.filter(({ acknowledged }) => acknowledged === undefined);
    for (const change of impact.changes) {
      // A deleted definition has a place only in the base revision, so its consumers' marks must do.
      if (change.place?.source.path !== source.path || change.isInBase) continue;
      const affected = open.filter(({ causes }) => causes.includes(change));
      if (affected.length > 0) yield atDefinition(change, change.place, affected);
    }
    for (const consumer of open) {
      // What goes stale has no fault of its own to mend.
      if (consumer.effect === 'stale' || consumer.causes.some(({ kind }) => kind === 'load-broken')) continue;
      for (const place of consumer.places) if (place.source.path === source.path) yield atConsumer(consumer, place);
    }
  },
};

/** The files in which the rule has something to say. */
export function pathsIn({ changes, affected }: Impact): string[] {
  return [...changes.flatMap(({ place }) => place ?? []), ...affected.flatMap(({ places }) => places)].map(
    ({ source }) => source.path,
  );
}

function atDefinition(change: Change, place: Violation['place'], affected: readonly Affected[]): Violation {
  const broken = [...new Set(affected.filter(({ effect }) => effect === 'breaks').map(consumerName))];
  const others = summariseEffects(affected.filter(({ effect }) => effect !== 'breaks'));
  const consequence = broken.length > 0 && change.kind !== 'load-broken' ? `, which breaks ${listOf(broken, 3)}` : '';
  return {
    place,
    message: `${change.description}${consequence}.${others === '' ? '' : ` Downstream: ${others}.`}`,
    quiet: broken.length === 0,
    related: affected
      .flatMap((consumer) =>
        consumer.places.map((at) => ({
          place: at,
          message: `${consumer.effect}: ${consumerName(consumer)} ${consumer.reason}`,
        })),
      )
      .slice(0, MAX_RELATED),
  };
}

const VERDICTS = { breaks: 'breaks', changes: 'changes', stale: 'goes stale', possible: 'may be affected' } as const;

function atConsumer({ target, effect, reason, causes }: Affected, place: Violation['place']): Violation {
  const because =
    causes.length > 0
      ? ` ${listOf(
          causes.map(({ description }) => description),
          2,
        )}.`
      : '';
  return {
    place,
    message: `${target?.text ?? 'This query'} ${VERDICTS[effect]}: it ${reason}.${because}`,
    quiet: effect !== 'breaks',
    related: causes.flatMap((change) =>
      change.place && !change.isInBase ? [{ place: change.place, message: change.description }] : [],
    ),
  };
}
