import { stringLiteral, UNFOLLOWED } from '../sql-writer';
import { piecesOf, Relation, Text, textOf, Unknown, type Value } from './jinja/value';
import { firstToken, type SqlCursor } from './sql-cursor';

const SET_OPERATORS = ['union', 'intersect', 'except', 'minus'];
const AFTER_SELECT_LIST = ['', ',', ')', ';', 'from', ...SET_OPERATORS];
const BEFORE_OPERAND =
  /^(?:[^\p{L}\p{N}_)\]'"`$]|select|distinct|where|on|and|or|not|by|having|qualify|case|when|then|else|as|in|is|like|ilike|rlike|between|limit|interval|over)$/u;

export interface StandIn {
  readonly sql: string;
  /** The tables that it reads, if it is a call of UNFOLLOWED, which is a gap of itself. */
  readonly reads?: readonly Relation[];
}

/** SQL that is valid where an unknown value stands, and claims nothing about it. */
export function standIn(unknown: Unknown, cursor: SqlCursor, isGlued: boolean, following: string): StandIn {
  const { last, beforeLast, clause } = cursor;
  const next = firstToken(following);
  const name = textOf(unknown);
  if (cursor.inside !== undefined || isGlued || /^[\w.]/.test(following)) return { sql: name };

  const reads = inputsOf(unknown).relations;
  const call = unfollowed(
    unknown.label,
    reads.map(({ sql }) => sql),
  );
  const followsSetOperator = SET_OPERATORS.includes(last) || (last === 'all' && SET_OPERATORS.includes(beforeLast));
  const opensQuery =
    last === '' ||
    followsSetOperator ||
    (last === ')' && clause === 'with') ||
    (last === '(' && ['', 'as', 'from', 'join', 'in', 'exists'].includes(beforeLast));
  if (opensQuery) {
    if (next === 'select' || next === 'with' || (next === ',' && clause === 'with')) return { sql: '' };
    if (last === '' && next === ',') return { sql: `WITH _macro AS (SELECT * FROM ${call})`, reads };
    if (beforeLast !== 'in') return { sql: `SELECT * FROM ${call}`, reads };
  }
  if (clause === 'with' && (last === 'with' || last === ',')) {
    return { sql: `_macro AS (SELECT * FROM ${call})${next === ',' || next === 'select' ? '' : ','}`, reads };
  }
  if ((clause === 'from' || clause === 'join') && (last === clause || last === ',')) return { sql: call, reads };

  const isLoop = unknown.label.startsWith('the loop');
  const followsOperand = !BEFORE_OPERAND.test(last) || (last === '*' && ['select', ',', '.'].includes(beforeLast));
  if (clause === 'select' && followsOperand) return { sql: AFTER_SELECT_LIST.includes(next) ? `, ${name}` : '' };
  if (
    clause === 'select' &&
    ['select', 'distinct', ','].includes(last) &&
    isLoop &&
    !AFTER_SELECT_LIST.includes(next) &&
    next !== 'as'
  )
    return { sql: `${name},` };
  if (last === 'in') return { sql: `(${name})` };
  return { sql: followsOperand ? '' : name };
}

export function unfollowed(label: string, tables: readonly string[]): string {
  return `${UNFOLLOWED}(${[stringLiteral(label), ...new Set(tables.map((table) => `TABLE(${table})`))].join(', ')})`;
}

/** The tables and the strings that went into a value. */
export function inputsOf(unknown: Unknown): { readonly relations: Relation[]; readonly strings: Value[] } {
  const seen = new Set<Value>([unknown]);
  // A set's iterator also visits what is added meanwhile.
  for (const value of seen) {
    const inner =
      value instanceof Unknown
        ? value.inputs
        : Array.isArray(value)
          ? value
          : value instanceof Map
            ? [...value.values()]
            : [];
    for (const item of inner) seen.add(item);
    if (value instanceof Text) for (const piece of piecesOf(value)) seen.add(piece.relation ?? piece.unknown);
  }
  const values = [...seen];
  return {
    relations: values.filter((value) => value instanceof Relation),
    strings: values.filter((value) => typeof value === 'string' || value instanceof Text),
  };
}
