import type { ViewColumn, ViewEdge, ViewNode } from '../../src/model/graph-view';
import { count } from '../../src/model/text';
import type { Paint, Row } from './card';
import type { Exploration } from './exploration';
import { type ColumnRef, sameColumn } from './indexed-view';
import type { Paths } from './paths';
import { expressionText, PAINTS, wrap } from './wording';

interface RowContext {
  readonly exploration: Exploration;
  readonly paths: Paths;
  readonly focus: string;
  /** The drawn edges into and out of the node. */
  readonly edges: readonly ViewEdge[];
  /** How many columns the card keeps when folded, besides those that the user is looking at. */
  readonly room: number;
  /** The names of its CTEs that have cards of their own. */
  readonly stages: readonly string[];
  /** Whether some column feeds this one, or may do so from a table that is not loaded. */
  readonly hasSource: (column: ColumnRef) => boolean;
  readonly reads: boolean;
  readonly impact: boolean;
  readonly lineLength: number;
}

/** The most rows that paths, or reads, add to a folded card. */
const MAX_ADDED_ROWS = 20;
const MAX_EXPRESSION_LINES = 12;
const MAX_IMPACT_LINES = 4;

export function rowsOf(node: ViewNode, context: RowContext): Row[] {
  const { exploration, paths } = context;
  const refOf = ({ id }: ViewColumn): ColumnRef => ({ node: node.id, column: id });
  const among = (refs: readonly ColumnRef[], column: ViewColumn): boolean =>
    refs.some((ref) => sameColumn(ref, refOf(column)));
  const roles = context.reads ? rolesOf(node, context.edges) : new Map<string, string>();

  const present = node.columns.filter((column) => !among(exploration.removed, column));
  const kept = new Set([
    ...thatMatter(node, context),
    ...present.filter((column) => among(exploration.marks, column) || among(exploration.expressions, column)),
    ...present.filter((column) => paths.column(refOf(column))).slice(0, MAX_ADDED_ROWS),
    ...present.filter(({ id }) => roles.has(id)).slice(0, MAX_ADDED_ROWS),
  ]);
  const folded = present.filter((column) => kept.has(column));
  const shown = exploration.unfolded.includes(node.id) ? present : folded;

  const rows = context.impact ? impactRows(node, context.lineLength) : [];
  for (const column of shown) {
    const steps = column.steps.filter(({ within }) => within === undefined || !context.stages.includes(within));
    const isOpen = steps.length > 0 && among(exploration.expressions, column);
    const mark = exploration.marks.find((candidate) => sameColumn(candidate, refOf(column)));
    const emphasis = paths.column(refOf(column));
    rows.push({ type: 'column', column, steps, mark, emphasis, roles: roles.get(column.id), isOpen });
    if (!isOpen) continue;
    const lines = wrap(expressionText(column, steps), context.lineLength, MAX_EXPRESSION_LINES);
    rows.push({ type: 'expression', column, lines });
  }
  const hidden = node.columns.length - shown.length;
  if (hidden > 0) rows.push({ type: 'fold', text: count(hidden, shown.length > 0 ? 'more column' : 'column') });
  else if (folded.length < shown.length) rows.push({ type: 'fold', text: 'Fewer columns' });
  const others = `May ${node.recordedAs === undefined ? 'have' : 'read'} other columns`;
  if (!node.complete) rows.push({ type: 'remark', text: node.columns.length > 0 ? others : 'Columns unknown' });
  const untraced = present.filter((column) => paths.column(refOf(column)) && isUntraced(node, column, context));
  if (untraced.length > 0) {
    const subject = untraced.length > 1 ? count(untraced.length, 'column') : untraced[0]?.name;
    rows.push({ type: 'remark', text: `Source unknown: ${subject ?? ''}` });
  }
  return rows;
}

/** It came through a `*` over several tables, or the like. With no remark, its path would seem to start here. */
function isUntraced(node: ViewNode, { id, steps, fedByLiteral }: ViewColumn, { hasSource }: RowContext): boolean {
  const isExplained = steps.length > 0 || fedByLiteral || hasSource({ node: node.id, column: id });
  return !node.complete && node.upstream > 0 && !isExplained;
}

export function paintOf({ effect, changes }: ViewNode): Paint | undefined {
  return effect?.effect ?? (changes && 'edited');
}

/** A column that exchanges values with the focus outweighs one that a literal feeds, and that one the rest. */
function thatMatter(node: ViewNode, { edges, focus, room }: RowContext): readonly ViewColumn[] {
  // Folding away one column would save nothing: the row that says so takes its place.
  if (node.columns.length <= room + 1) return node.columns;
  const flowing = new Set(
    edges
      .filter(({ from, to }) => from === focus || to === focus)
      .flatMap(({ from, columns }) => columns.map((pair) => pair[from === node.id ? 0 : 1])),
  );
  const weight = ({ id, fedByLiteral }: ViewColumn): number => (flowing.has(id) ? 2 : 0) + Number(fedByLiteral);
  return node.columns.toSorted((a, b) => weight(b) - weight(a)).slice(0, room);
}

function rolesOf(node: ViewNode, edges: readonly ViewEdge[]): Map<string, string> {
  const roles = new Map<string, string>();
  for (const [column, how] of edges.flatMap(({ from, reads }) => (from === node.id ? reads : []))) {
    const known = roles.get(column)?.split(', ') ?? [];
    roles.set(column, [...new Set([...known, ...how.split(', ')])].join(', '));
  }
  return roles;
}

function impactRows({ name, effect, changes }: ViewNode, lineLength: number): Row[] {
  const row = (paint: Paint, text: string, suffix = ''): Row => ({
    type: 'impact',
    paint,
    heading: `${PAINTS[paint].sign} ${PAINTS[paint].word}${suffix}`,
    lines: wrap(text, lineLength, MAX_IMPACT_LINES),
  });
  const edits = changes?.map(({ description }) => description.replace(`${name}.`, '')).join('\n');
  return [
    ...(effect ? [row(effect.effect, effect.reason, effect.acknowledged ? ', allowed' : '')] : []),
    ...(edits === undefined ? [] : [row('edited', edits)]),
  ];
}
