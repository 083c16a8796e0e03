import { groupBy } from '../../model/collections';
import type { ChangeReport, ConsumerReport, ImpactReport } from '../../model/impact-report';
import { impactSummary } from '../../service';
import { effectStyle, style } from './style';
import { lineAndCell, literalLine, place, remarks } from './text';

const EFFECT_WIDTH = 'possible'.length;

/** A paragraph for each change. A consumer that several changes reach stands under each of them. */
export function* impactLines(report: ImpactReport, canAcknowledge: boolean): Generator<string> {
  const { changes, consumers, literals } = report;
  const byCause = groupBy(
    consumers.flatMap((consumer) =>
      (consumer.causes.length > 0 ? consumer.causes : [undefined]).map((cause) => ({ cause, consumer })),
    ),
    ({ cause }) => cause,
  );
  for (const [index, change] of changes.entries()) {
    yield style.name(change.description) + place(change.location);
    for (const { consumer } of byCause.get(index) ?? []) yield* consumerLines(consumer);
    for (const column of change.feeds) yield `  ${style.quiet('feeds'.padEnd(EFFECT_WIDTH))}  ${style.plain(column)}`;
    yield '';
  }
  for (const { consumer } of byCause.get(undefined) ?? []) yield* consumerLines(consumer);
  if (literals.length > 0) {
    yield style.name('New hard-coded values in gold');
    for (const literal of literals) yield `  ${literalLine(literal)}`;
    yield '';
  }
  yield impactSummary(report);
  if (canAcknowledge) yield* howToAcknowledge(changes);
}

function* consumerLines({
  table,
  name,
  propertyGraph,
  effect,
  reason,
  places,
  acknowledged,
  origins,
}: ConsumerReport): Generator<string> {
  const excuse = remarks(acknowledged !== undefined && `acknowledged: ${acknowledged}`);
  const label = effectStyle[effect](effect.padEnd(EFFECT_WIDTH));
  yield `  ${label}  ${style.name((origins ?? propertyGraph) ? name : (table ?? 'a query'))}: ${style.plain(reason)}${excuse}`;
  if (origins?.every(({ origin }) => origin !== 'manual')) return;
  for (const line of new Set(places.map(lineAndCell))) yield `  ${' '.repeat(EFFECT_WIDTH)}    ${style.plain(line)}`;
}

function* howToAcknowledge(changes: readonly ChangeReport[]): Generator<string> {
  const gone = changes.find(({ kind }) => /-(dropped|renamed)$/.test(kind));
  yield "If this is deliberate, add a comment above the edited definition or the consumer's line, in the same change:";
  yield '  -- lineage-lens: allow schema-break <reason>';
  if (!gone) return;
  const name = gone.column === undefined ? gone.table : `${gone.table}.${gone.column}`;
  yield style.plain(`It may stand anywhere if its reason starts with the name of what went, such as ${name}.`);
}
