// Statements and names that the text stands for, but does not spell.
import type { Span } from '../../../model/span';
import type { Expression, Identifier, Query, Relation, Select, Statement, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { subqueryOf } from '../common/variables';
import type { Rule } from '../lists';
import { impliedWord } from '../names';
import { emptySelect, selectStar } from '../queries';
import { itemOf } from '../select';
import { part } from '../statements';
import { outputNames } from './output-names';

/** The rule consumes nothing. The statement is shown at `place`. */
export function impliedStatement(p: Parser, { start, end }: Span, rule: Rule<StatementBody>): Statement {
  return { ...part(p, rule), start, end };
}

/** The same name again, where no rename will edit it. */
export function echo({ text, key }: Identifier, at: number): Identifier {
  return { text, key, start: at, end: at };
}

export function allOf(relation: Relation): Select {
  return selectStar(relation, { start: relation.start, end: relation.start }, relation);
}

export function selectOf(values: readonly Expression[], span: Span): Select {
  return { ...emptySelect(span), items: values.map(itemOf) };
}

/** Declares NEW and OLD. */
export function changedRows(rows: Query): StatementBody {
  const { start, end } = rows;
  const value = subqueryOf(rows);
  const assignments = ['new', 'old'].map(
    (name) => ({ names: [impliedWord(name, start)], shape: 'row', value, start, end }) as const,
  );
  return { kind: 'set-variables', declares: true, assignments };
}

/**
 * A query as the rows of a function. With no names listed, its columns are named by a type that we do not see, so any
 * other name may be any of them.
 */
export function asResult(rows: Query, names: readonly Identifier[], gives: 'value' | 'row'): Query {
  if (names.length === 0 && (gives === 'value' || outputNames(rows).includes('*'))) return rows;
  const { start, end } = rows;
  const alias = { name: undefined, columns: names.map((name) => echo(name, start)) };
  const all = allOf({ kind: 'derived', query: rows, lateral: false, alias, start, end });
  if (names.length > 0) return all;
  const operands = all.items.map((item) => item.expression);
  const others = fieldsOf({ kind: 'operation', operator: 'row', operands, start, end: start });
  return { ...all, items: [...all.items, ...others.items] };
}

/** `SELECT (value).*`. */
export function fieldsOf(value: Expression): Select {
  const { start, end } = value;
  const whose = value.kind === 'name' ? { qualifier: value.parts } : { qualifier: NONE, of: value };
  return selectOf([{ kind: 'star', ...whose, except: NONE, start, end }], value);
}
