// Snowflake Scripting, where it differs from the blocks that it shares with PL/SQL.
import type { Block, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { makeCall } from '../calls';
import { beginEnd, declarations, evaluation, loop as anyLoop } from '../common/blocks';
import { assigning } from '../common/variables';
import { expression } from '../expressions';
import { passOver } from '../ignored';
import { listOf, parenthesized } from '../lists';
import { identifier } from '../names';
import { declaration, rowSource } from './variables';

/** A block, with or without DECLARE before it, or the start of a transaction. */
export function begin(p: Parser): Block | undefined {
  if (
    p.at('BEGIN') &&
    [';', Tag.end, 'TRANSACTION', 'WORK', 'NAME'].includes(p.peek(1).tag) &&
    p.peek(2).tag !== ':='
  ) {
    passOver(p);
    return undefined;
  }
  return beginEnd(p, p.accept('DECLARE') ? declarations(p, declaration) : []);
}

export function loop(p: Parser): Block {
  return anyLoop(p, loopVariable);
}

/** `row IN cursor`, or `i IN [REVERSE] 1 TO n`. */
function loopVariable(p: Parser): StatementBody {
  const names = listOf(identifier(p));
  p.expect('IN');
  p.accept('REVERSE');
  const first = rowSource(p);
  if (!p.accept('TO')) return assigning(p, names, first, 'declare row');
  return assigning(p, names, makeCall(p, 'range', [first, expression(p)], first.start), 'declare');
}

export function returnValue(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.atTerminator()) return undefined;
  if (!p.atPair('TABLE', '(')) return evaluation(p);
  p.advance();
  return { kind: 'evaluate', expressions: listOf(parenthesized(p, rowSource)) };
}
