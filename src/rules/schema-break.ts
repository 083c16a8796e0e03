import { SetMap } from '../model/collections';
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
const MORE_TO_COME = 'Other readers are still being checked.';

export const schemaBreak: Rule = {
  name: 'schema-break',
  severity: 'warning',
  summary: 'A change since the last commit breaks or alters a statement that reads the changed table.',
  perChange: true,
  *check({ impact, source }) {
    for (const change of impact.changes) {
      // A deleted definition has a place only in the base revision, so its consumers' marks must do.
      if (change.place?.source.path !== source.path || change.isInBase) continue;
      const isOpen = ({ causes, acknowledged }: Affected | LinkedAffected): boolean =>
        acknowledged === undefined && causes.includes(change);
      const affected = impact.affected.filter(isOpen);
      const linked = impact.linked.filter(isOpen);
      if (affected.length + linked.length === 0) continue;
      const violation = atDefinition(change, change.place, affected, linked);
      yield impact.isPartial ? { ...violation, message: `${violation.message} ${MORE_TO_COME}` } : violation;
    }
    for (const consumer of markedIn(impact).get(source.path)) {
      for (const place of consumer.places) {
        const isMarked = consumer.causes.some(
          (change) => change.place?.source === place.source && change.place.start === place.start,
        );
        if (place.source.path === source.path && !isMarked) yield atConsumer(consumer, place);
      }
    }
  },
};

const marked = new WeakMap<Impact, SetMap<string, Affected>>();

/** The consumers that get a mark of their own, by file. A hub's change has thousands, and each file asks. */
function markedIn(impact: Impact): SetMap<string, Affected> {
  let byPath = marked.get(impact);
  if (byPath) return byPath;
  marked.set(impact, (byPath = new SetMap()));
  for (const consumer of impact.affected) {
    const { acknowledged, effect, causes, places } = consumer;
    // What goes stale has no fault of its own to mend.
    if (acknowledged !== undefined || effect === 'stale' || causes.some(({ kind }) => kind === 'load-broken')) continue;
    for (const { source } of places) byPath.add(source.path, consumer);
  }
  return byPath;
}

/** The files in which the rule has something to say. */
export function pathsIn(impact: Impact): string[] {
  return [...impact.changes.flatMap(({ place }) => place?.source.path ?? []), ...markedIn(impact).keys()];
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
      .slice(0, MAX_RELATED)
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
