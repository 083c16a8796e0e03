// A PL/pgSQL body, with what is declared before it and handed back after it.
import type { Span } from '../../../model/span';
import type { Expression, Identifier, ObjectName, Statement, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { returned, subqueryOf } from '../common/variables';
import { impliedWord, nameOf } from '../names';
import { statement } from '../statements';
import { echo, impliedStatement, selectOf } from './implied';
import { type RoutineContext, within } from './routine-context';
import type { Signature } from './signature';
import { triggerRows } from './triggers';

const GIVEN = words(`found sqlstate sqlerrm tg_name tg_when tg_level tg_op tg_relid tg_relname tg_table_name
  tg_table_schema tg_nargs tg_argv tg_event tg_tag`);

export function plpgsqlBody(p: Parser, name: ObjectName, declared: Signature, content: Span): readonly Statement[] {
  const text = p.text.slice(content.start, content.end).toLowerCase();
  const { gives, isSet, parameters } = declared;
  const outputs = declared.columns.map((column) => column.name);
  const context: RoutineContext = {
    gives,
    isSet,
    parameters,
    outputs,
    dotted: new Set(text.match(/\b\w+(?="?\.)/g)),
    rows: new Set(['new', 'old']),
    given: new Set(GIVEN),
    newFields: new Map(),
  };
  const statements: Statement[] = [];
  if (gives === 'trigger' && /\b(?:new|old)\s*\.|\(\s*(?:new|old)\s*[,)]|(?:=|for)\s+(?:new|old)\s*;/.test(text))
    statements.push(triggerRows(p, name));
  const own = outputs.filter(({ key }) => !parameters.some((parameter) => parameter.key === key));
  if (!prefersColumns(p) && own.length > 0) statements.push(impliedStatement(p, name, () => declaring(own)));

  if (p.atTerminator()) p.fail('BEGIN');
  else statements.push(within(p, context, () => statement(p)));
  if (p.at(';')) p.passSemicolon();

  if (context.newFields.size > 0 && gives === 'trigger')
    statements.push(impliedStatement(p, name, () => returnedRow(p, [...context.newFields.values()].map(fieldOfNew))));
  else if (outputs.length > 0 && !isSet) statements.push(impliedStatement(p, name, () => returnedOutputs(p, outputs)));
  return statements;
}

/** Reads the options before the block, and tells whether a name means a column before a variable. */
function prefersColumns(p: Parser): boolean {
  let prefers = false;
  while (p.at('#') && p.peek(2).tag !== Tag.end) {
    prefers ||= p.peek(2).tag === 'USE_COLUMN';
    p.skip(3);
  }
  return prefers;
}

function declaring(outputs: readonly Identifier[]): StatementBody {
  const assignments = outputs.map((name) => {
    const { start, end } = name;
    return { names: [name], shape: 'value', value: undefined, start, end } as const;
  });
  return { kind: 'set-variables', declares: true, assignments };
}

function fieldOfNew(field: Identifier): Expression {
  const { start, end } = field;
  return { kind: 'name', parts: [impliedWord('new', start), echo(field, start)], start, end };
}

/** The values that the OUT parameters have now, as a row of the result. */
export function returnedOutputs(p: Parser, outputs: readonly Identifier[]): StatementBody {
  return returnedRow(
    p,
    outputs.map((name) => nameOf(echo(name, p.previousEnd))),
  );
}

function returnedRow(p: Parser, values: readonly Expression[]): StatementBody {
  const at = p.previousEnd;
  return returned(p, subqueryOf(selectOf(values, { start: at, end: at })), 'row');
}
