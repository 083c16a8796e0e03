// PL/pgSQL's EXECUTE.
import type { Call, Expression, Identifier, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { expression } from '../expressions';
import { append, commaList } from '../lists';
import { intoTargets } from './into';
import { routineOf } from './routine-context';

/** From EXECUTE on, or from after it where the statement around it says which variables are `filled`. */
export function dynamicSql(p: Parser, filled?: readonly Identifier[]): StatementBody {
  if (filled === undefined) p.advance();
  const using: Expression[] = [];
  const text = withoutPlaceholders(p, asConcatenation(expression(p), using));
  let into = filled ?? NONE;
  for (;;) {
    if (p.accept('INTO')) into = intoTargets(p);
    else if (p.accept('USING')) append(using, commaList(p, expression));
    else return { kind: 'execute', text, into, using };
  }
}

/** A parameter or a record's field differs on each run, so it must not be taken for a placeholder in a name. */
function withoutPlaceholders(p: Parser, value: Expression): Expression {
  if (value.kind === 'operation')
    return { ...value, operands: value.operands.map((one) => withoutPlaceholders(p, one)) };
  if (value.kind === 'call') return { ...value, args: value.args.map((one) => withoutPlaceholders(p, one)) };
  if (value.kind === 'cast') return { ...value, operand: withoutPlaceholders(p, value.operand) };
  const isParameter = ({ key }: Identifier): boolean =>
    routineOf(p)?.parameters.some((one) => one.key === key) ?? false;
  const varies =
    value.kind === 'name' ? value.parts.length > 1 || value.parts.some(isParameter) : value.kind === 'parameter';
  return varies
    ? { kind: 'operation', operator: 'text', operands: [value], start: value.start, end: value.end }
    : value;
}

/** Spells out `format` and the quoting functions. A value that is quoted into the text is added to `using`. */
function asConcatenation(value: Expression, using: Expression[]): Expression {
  if (value.kind === 'operation' && value.operator === '||')
    return { ...value, operands: value.operands.map((operand) => asConcatenation(operand, using)) };
  const first = value.kind === 'call' ? value.args[0] : undefined;
  if (value.kind !== 'call' || first === undefined) return value;
  if (value.name === 'quote_ident') return quotedName(first);
  if (value.name === 'quote_literal' || value.name === 'quote_nullable') return quotedValue(first, using);
  return value.name === 'format' && first.kind === 'literal' ? formatted(value, first.value, using) : value;
}

function textAt({ start, end }: Expression, value: string): Expression {
  return { kind: 'literal', type: 'string', value, start, end };
}

function quotedName(name: Expression): Expression {
  const { start, end } = name;
  return { kind: 'operation', operator: '||', operands: [textAt(name, '"'), name, textAt(name, '"')], start, end };
}

function quotedValue(value: Expression, using: Expression[]): Expression {
  if (value.kind === 'literal' && value.type === 'string')
    return textAt(value, `'${value.value.replaceAll("'", "''")}'`);
  using.push(value);
  return textAt(value, '$1');
}

function formatted(call: Call, template: string, using: Expression[]): Expression {
  const { args, start, end } = call;
  let position = 0;
  const operands = template.split(/(%%|%(?:\d+\$)?[sIL])/).map((piece, index) => {
    if (index % 2 === 0 || piece === '%%') return textAt(call, piece === '%%' ? '%' : piece);
    position = piece.includes('$') ? parseInt(piece.slice(1), 10) : position + 1;
    const value = args[position] ?? call;
    if (piece.endsWith('s')) return value;
    return piece.endsWith('I') ? quotedName(value) : quotedValue(value, using);
  });
  return { kind: 'operation', operator: '||', operands, start, end };
}
