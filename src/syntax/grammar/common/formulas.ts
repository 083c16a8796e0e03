// A generated column that ALTER adds is followed as an UPDATE that fills it.
import type { Assignment, ColumnDefinition, ObjectName, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { impliedWord } from '../names';
import { several } from './statements';

export function withFormulas(p: Parser, body: StatementBody | undefined): StatementBody | undefined {
  if (body?.kind !== 'alter') return body;
  const formulas = body.actions.flatMap((action) => (action.kind === 'add' ? formulaOf(action.column) : NONE));
  return formulas.length > 0 ? several(p, [body, impliedUpdate(body.table, formulas, body.table.start)]) : body;
}

export function formulaOf({ name, generated: value, start, end }: ColumnDefinition): readonly Assignment[] {
  return value ? [{ targets: [[impliedWord(name.text, start)]], value, start, end }] : NONE;
}

/** An UPDATE of a table whose name is not spelled at that place. */
export function impliedUpdate({ parts }: ObjectName, assignments: readonly Assignment[], at: number): StatementBody {
  const table = { parts: parts.map(({ text }) => impliedWord(text, at)), start: at, end: at };
  return { kind: 'update', target: { table, alias: undefined }, assignments, from: undefined, where: undefined };
}
