import {
  type Column,
  Constancy,
  constancyOf,
  isWhole,
  type Literal,
  type LiteralKind,
  type Step,
} from '../model/column';
import type { SqlSource } from '../model/location';
import type { Span } from '../model/span';
import type { Draft } from './draft';

export function literalAt(source: SqlSource, { start, end }: Span, kind: LiteralKind, row?: Span): Literal {
  return { kind, source, start, end, row };
}

/**
 * Decides between the two whole kinds of literal, once all the values of a row are known. Constants with nothing
 * varying beside them are a row. A constant row that is spread beside varying values, as a CTE of parameters is by a
 * cross join, has become constant columns. `row` is undefined when the row has other values than these.
 */
export function settleLiterals(columns: readonly Column[], row: Span | undefined): void {
  const isConstantRow = row && columns.every((column) => constancyOf(column) !== Constancy.Varying);
  const span = isConstantRow ? { start: row.start, end: row.end } : undefined;
  for (const column of columns) {
    if (column.kind !== 'step' || column.constancy !== Constancy.Constant) continue;
    const draft: Draft<Step> = column;
    if (!span) draft.literals = reclassify(column.literals, ({ kind }) => kind === 'row', 'constant', undefined);
    else if (column.inputs.length === 0) draft.literals = reclassify(column.literals, isWhole, 'row', span);
  }
}

export function reclassify(
  literals: readonly Literal[],
  applies: (literal: Literal) => boolean,
  kind: LiteralKind,
  row: Span | undefined,
): readonly Literal[] {
  if (!literals.some(applies)) return literals;
  return literals.map((literal) => (applies(literal) ? literalAt(literal.source, literal, kind, row) : literal));
}
