// Every way to put a value into a variable, or into a column of a trigger's new row.
import type { Expression, Identifier, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { assigning, subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { commaList, parenthesizedList } from '../lists';
import { anyWord, member, nameOf } from '../names';
import { type Destination, type Into, kindOf, notesOf, remember, ROW, SCALAR, unitsOf } from './context';
import { joined } from './names';
import { query } from './queries';

/** At `a.b(i).c :=` or its like. */
export function atAssignment(p: Parser): boolean {
  let ahead = p.at(':') ? 1 : 0;
  if (!isWord(p, ahead) && p.peek(ahead).tag !== Tag.number) return false;
  for (ahead++; ;) {
    const { tag } = p.peek(ahead);
    const closing = tag === '(' ? p.closingOf(ahead) : undefined;
    if (closing !== undefined) ahead = closing + 1;
    else if (tag === '.') ahead += 2;
    else return tag === ':=';
  }
}

export function assignment(p: Parser): StatementBody | undefined {
  const target = destination(p);
  if (target === undefined || !p.expect(':=')) return undefined;
  const value = expression(p);
  const source = rowVariable(p, value);
  return store(p, [target], source ? nameOf(source) : value, source !== undefined);
}

/** The record, or collection of records, that a value is or is an element of. */
export function rowVariable(p: Parser, value: Expression): Identifier | undefined {
  const { start } = value;
  const [name, field] =
    value.kind === 'name'
      ? value.parts
      : value.kind === 'call'
        ? [{ text: value.name, key: value.name, start, end: start }]
        : NONE;
  return name && !field && kindOf(p, name.key)?.isRow ? name : undefined;
}

export function destination(p: Parser): Destination | undefined {
  const { start } = p;
  const isBound = p.accept(':');
  if (isBound && p.accept(Tag.number)) {
    const text = p.textFrom(start);
    return { name: { text, key: text, start, end: p.previousEnd }, isElement: false, newColumn: undefined };
  }
  const first = anyWord(p);
  if (first === undefined) return undefined;
  const fields: Identifier[] = [];
  let isElement = false;
  while (!p.hasFailed() && (p.at('(') || p.at('.'))) {
    const field = p.accept('.') ? member(p) : undefined;
    if (field) fields.push(field);
    else isElement = parenthesizedList(p, expression).length > 0;
  }
  const isNewRow = isBound && unitsOf(p).trigger?.rows[0] === first.key;
  const variable = isBound ? { ...first, text: `:${first.text}`, key: `:${first.key}` } : first;
  return {
    name: joined([variable, ...fields.slice(0, 1)]),
    isElement: isElement || fields.length > 1,
    newColumn: isNewRow ? fields[0] : undefined,
  };
}

/** `[BULK COLLECT] INTO a, b`. */
export function intoClause(p: Parser): Into {
  const isBulk = p.acceptAll('BULK', 'COLLECT');
  const destinations = p.expect('INTO') ? commaList(p, destination) : NONE;
  if (isBulk) {
    for (const { name } of destinations) {
      const kind = kindOf(p, name.key);
      if (!kind?.isCollection) remember(p, name, { ...(destinations.length === 1 ? ROW : SCALAR), isCollection: true });
    }
  }
  return { destinations, isBulk };
}

/** Fills variables from the columns of a cursor or a query. */
export function fill(p: Parser, { destinations, isBulk }: Into, rows: Expression): StatementBody {
  const returnsSeveral = rows.kind === 'subquery' && rows.query.kind === 'returning' && rows.query.items.length > 1;
  return store(p, destinations, rows, destinations.length === 1 && (isBulk || returnsSeveral));
}

function store(p: Parser, destinations: readonly Destination[], value: Expression, isRow: boolean): StatementBody {
  const targets = destinations.flatMap(({ newColumn }) => (newColumn ? [[newColumn]] : []));
  if (targets.length === 0) {
    const names = destinations.map(({ name }) => name);
    const body = assigning(p, names, value, isRow && !names[0]?.key.includes('.') ? 'set row' : 'set');
    if (!destinations.some(({ isElement }) => isElement)) return body;
    return { ...body, assignments: body.assignments.map((one) => ({ ...one, adds: true })) };
  }
  const table = unitsOf(p).trigger?.table;
  if (table === undefined || targets.length < destinations.length)
    return { kind: 'unfollowed', message: "What this statement puts into the trigger's new row is not followed." };
  const assignments = [{ targets, value, start: p.notes.start, end: p.previousEnd }];
  return { kind: 'update', target: { table, alias: undefined }, assignments, from: undefined, where: undefined };
}

/** A query, which sets variables if it has INTO. */
export function queryStatement(p: Parser): StatementBody {
  const rows = query(p);
  const { into } = notesOf(p);
  return into ? fill(p, into, subqueryOf(rows)) : { kind: 'query', query: rows };
}
