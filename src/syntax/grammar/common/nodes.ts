// Small nodes that several dialects make or look into.
import type { Span } from '../../../model/span';
import type { AlterAction, Expression, Identifier, Query, SelectItem } from '../../ast';

export function stringOf(value: Expression | undefined): string | undefined {
  return value?.kind === 'literal' && value.type === 'string' ? value.value : undefined;
}

/** A value that the text does not show. */
export function unseenValue({ start, end }: Span): Expression {
  return { kind: 'parameter', name: '', start, end };
}

/** A change that names a column, and leaves it as it is. */
export function touching(column: Identifier): Extract<AlterAction, { kind: 'change' }> {
  return { kind: 'change', column, type: undefined, comment: undefined, position: undefined };
}

/** The branch that names a query's columns. */
export function firstBranch(rows: Query): Query {
  if (rows.kind === 'with') return firstBranch(rows.body);
  if (rows.kind === 'ordered') return firstBranch(rows.query);
  return rows.kind === 'set-operation' ? firstBranch(rows.first) : rows;
}

/** With the columns of SEARCH and CYCLE, which no column feeds, added to every branch. */
export function widened(rows: Query, added: readonly Identifier[]): Query {
  switch (rows.kind) {
    case 'select':
      return { ...rows, items: [...rows.items, ...added.map(unseenItem)] };
    case 'values':
      return { ...rows, rows: rows.rows.map((row) => ({ ...row, items: [...row.items, ...added.map(unseenValue)] })) };
    case 'set-operation': {
      const rest = rows.rest.map((branch) => ({ ...branch, query: widened(branch.query, added) }));
      return { ...rows, first: widened(rows.first, added), rest };
    }
    case 'with':
      return { ...rows, body: widened(rows.body, added) };
    case 'ordered':
      return { ...rows, query: widened(rows.query, added) };
    default:
      return rows;
  }
}

function unseenItem(name: Identifier): SelectItem {
  return { expression: unseenValue(name), aliases: [name], start: name.start, end: name.end };
}
