import { uniqueBy } from '../../model/collections';
import type { ChangeReport, ConsumerReport, GapReport, ImpactReport, LiteralReport } from '../../model/impact-report';
import { fileAndLine } from '../../model/location';
import { listOf } from '../../model/text';
import type { Annotation } from './annotation';

/** An error for each line of a consumer that fails the check, a warning for the others, and a note for each change. */
export function impactAnnotations(report: ImpactReport, failing: ReadonlySet<ConsumerReport>): Annotation[] {
  const { changes, consumers, literals, gaps } = report;
  return [
    ...consumers.flatMap((consumer) => forConsumer(consumer, changes, failing.has(consumer))),
    ...changes.flatMap(forChange),
    ...literals.map(forLiteral),
    ...gaps.map(forGap),
  ];
}

function forConsumer(consumer: ConsumerReport, changes: readonly ChangeReport[], fails: boolean): Annotation[] {
  const { table, name, effect, reason, places, causes, acknowledged, origins } = consumer;
  const related = causes.flatMap((cause) => {
    const change = changes[cause];
    return change?.location ? [{ message: `${change.description}.`, location: change.location }] : [];
  });
  // A consumer outside the code has no line for a reviewer to see, so it is shown on the change.
  const shown = origins && related[0] ? [related[0].location] : places;
  return uniqueBy(shown, fileAndLine).map((location) => ({
    rule: 'schema-break',
    severity: fails ? 'error' : acknowledged === undefined ? 'warning' : 'information',
    message: `${(origins ?? consumer.propertyGraph) ? name : (table ?? 'This query')} (${effect}): ${reason}.`,
    location,
    related,
    acknowledged,
  }));
}

function forChange({ description, feeds, location }: ChangeReport): Annotation[] {
  const message = `${description}.${feeds.length > 0 ? ` It feeds ${listOf(feeds, 10)}.` : ''}`;
  return location ? [{ rule: 'schema-break', severity: 'information', message, location, related: [] }] : [];
}

function forLiteral({ table, column, text, location, acknowledged, reason }: LiteralReport): Annotation {
  return {
    rule: 'gold-literal',
    severity: acknowledged ? 'information' : 'warning',
    message: `The hard-coded value ${text} is newly written to ${table}.${column}.`,
    location,
    related: [],
    acknowledged: acknowledged ? (reason ?? '') : undefined,
  };
}

function forGap({ message, location }: GapReport): Annotation {
  return { rule: 'gap', severity: 'information', message, location, related: [] };
}
