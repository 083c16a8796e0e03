import {
  type Affected,
  type Change,
  consumerName,
  type Impact,
  type LinkedAffected,
  linkedName,
  linkedReason,
  summariseEffects,
} from '../model/impact';
import { count, listOf } from '../model/text';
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
      const linked = impact.linked.filter(
        ({ causes, acknowledged }) => acknowledged === undefined && causes.includes(change),
      );
      if (affected.length + linked.length > 0) yield atDefinition(change, change.place, affected, linked);
    }
    for (const consumer of open) {
      // What goes stale has no fault of its own to mend.
      if (consumer.effect === 'stale' || consumer.causes.some(({ kind }) => kind === 'load-broken')) continue;
      for (const place of consumer.places) {
        const isMarked = consumer.causes.some(
          (change) => change.place?.source === place.source && change.place.start === place.start,
        );
        if (place.source.path === source.path && !isMarked) yield atConsumer(consumer, place);
      }
    }
  },
};

/** The files in which the rule has something to say. */
export function pathsIn({ changes, affected }: Impact): string[] {
  return [...changes.flatMap(({ place }) => place ?? []), ...affected.flatMap(({ places }) => places)].map(
    ({ source }) => source.path,
  );
}

function atDefinition(
  change: Change,
  place: Violation['place'],
  affected: readonly Affected[],
  linked: readonly LinkedAffected[],
): Violation {
  const broken = affected.filter(({ effect }) => effect === 'breaks');
  const others = summariseEffects([...affected, ...linked].filter(({ effect }) => effect !== 'breaks'));
  const outside = linked.length > 0 ? ` Outside this code: ${listOf(linked.map(linkedName), 3)}.` : '';
  const consequence = broken.length > 0 && change.kind !== 'load-broken' ? `, which breaks ${inBrief(broken)}` : '';
  return {
    place,
    message: `${change.description}${consequence}${others === '' ? '' : ` (${others} downstream)`}.${outside}`,
    quiet: broken.length === 0,
    related: affected
      .flatMap((consumer) =>
        consumer.places.map((at) => ({
          place: at,
          message: `${consumer.effect}: ${consumerName(consumer)} ${consumer.reason}`,
        })),
      )
      .concat(
        linked.map((consumer) => ({
          place,
          message: `${consumer.effect}: ${linkedName(consumer)} ${linkedReason(consumer)}`,
        })),
      )
      .slice(0, MAX_RELATED),
  };
}

/** A peek view shows one line, and lists every consumer below it. */
function inBrief(consumers: readonly Affected[]): string {
  const tables = [...new Set(consumers.flatMap(({ target }) => target?.text ?? []))];
  const queries = consumers.filter(({ target }) => !target).length;
  const named = tables.length > 2 ? [count(tables.length, 'table')] : tables;
  return listOf([...named, ...(queries === 0 ? [] : [queries === 1 ? 'a query' : `${queries} queries`])], 3);
}

const VERDICTS = { breaks: 'breaks', changes: 'changes', stale: 'goes stale', possible: 'may be affected' } as const;

/** Where the reason already tells of the cause, it only needs the full name. */
function explanation({ reason, causes, via }: Affected): string {
  const [cause, other] = causes;
  if (!cause) return `${reason}.`;
  const { table, column } = cause;
  const told = ` ${column?.name ?? table.text}, which `;
  const isTold = [`${told}is `, `${told}may be `].some((words) => reason.includes(words));
  if (!other && isTold && via.some(({ key }) => key === table.key))
    return `${column ? reason.replace(told, () => ` ${table.text}.${told.trimStart()}`) : reason}.`;
  return `${reason}. ${listOf(
    causes.map(({ description }) => description),
    2,
  )}.`;
}

function atConsumer(consumer: Affected, place: Violation['place']): Violation {
  const { target, effect, causes } = consumer;
  return {
    place,
    message: `${target?.text ?? 'This query'} ${VERDICTS[effect]}: it ${explanation(consumer)}`,
    quiet: effect !== 'breaks',
    related: causes.flatMap((change) =>
      change.place && !change.isInBase ? [{ place: change.place, message: change.description }] : [],
    ),
  };
}
