// The procedural language, where it differs from the shared blocks.
import type { Block, Expression, Identifier, StatementBody, VariableAssignment } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { beginEnd, evaluation, loop as anyLoop } from '../common/blocks';
import { stringOf } from '../common/nodes';
import { assigning, subqueryOf } from '../common/variables';
import { expression, expressionAfter } from '../expressions';
import { ignore } from '../ignored';
import { commaList, listOf, oneOrList, parenthesized } from '../lists';
import { stringConstant } from '../literals';
import { identifier, impliedWord, path } from '../names';
import { query } from '../queries';
import { dataType } from './types';
import { fieldsOf } from './unnest';

/** A block, or the start of a transaction. */
export function begin(p: Parser): StatementBody {
  if ([';', Tag.end, 'TRANSACTION', 'TRAN'].includes(p.peek(1).tag)) return ignore(p, false);
  return beginEnd(p, [], () => p.expect('ERROR'));
}

export function loop(p: Parser): Block {
  return anyLoop(p, () => {
    const names = listOf(identifier(p));
    const rows = p.expect('IN') ? parenthesized(p, query) : undefined;
    return assigning(p, names, rows && subqueryOf(rows), 'declare row');
  });
}

export function declare(p: Parser): StatementBody {
  p.advance();
  const names = commaList(p, identifier);
  if (!p.at('DEFAULT')) dataType(p);
  const value = expressionAfter(p, 'DEFAULT');
  return { kind: 'set-variables', declares: true, assignments: names.map((name) => assignment(p, name, value)) };
}

function assignment(p: Parser, name: Identifier, value: Expression | undefined): VariableAssignment {
  return { names: [name], shape: 'value', value, start: name.start, end: p.previousEnd };
}

export function set(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.acceptAny('@@', '@')) return setSystemVariable(p);
  const names = oneOrList(p, identifier);
  if (names.length === 0 || !p.expect('=')) return undefined;
  const value = expression(p);
  if (names.length === 1) return assigning(p, names, value, 'set');

  // Several names take the fields of a struct in order.
  const struct = value.kind === 'cast' ? value.operand : value;
  if (struct.kind === 'subquery') return assigning(p, names, struct, 'set');
  const fields = fieldsOf(value);
  const assignments = names.map((name, index) => assignment(p, name, fields[index] ?? value));
  return { kind: 'set-variables', declares: false, assignments };
}

/** Two of them choose the default project and dataset. */
function setSystemVariable(p: Parser): StatementBody | undefined {
  const key = path(p)?.at(-1)?.key;
  if (!p.expect('=')) return undefined;
  const value = expression(p);
  if (key !== 'dataset_id' && key !== 'dataset_project_id') return { kind: 'evaluate', expressions: [value] };
  const { start, end } = value;
  const text = stringOf(value);
  const name = text ? { parts: [impliedWord(text, start)], start, end } : { parts: NONE, computed: value, start, end };
  return { kind: 'use', level: key === 'dataset_id' ? 'schema' : 'catalog', name };
}

export function assert(p: Parser): StatementBody {
  p.advance();
  const body = evaluation(p);
  if (p.accept('AS')) stringConstant(p);
  return body;
}

export function raise(p: Parser): StatementBody | undefined {
  p.advance();
  return p.accept('USING') && p.expectAll('MESSAGE', '=') ? evaluation(p) : undefined;
}
