import type { AlterAction, Change, Expression } from '../../ast';
import type { Parser } from '../../parser';
import type { Grammar } from '../grammar';
import type { Rule } from '../lists';

/** The further places where a dialect that is built on PostgreSQL's comes in. Each consumes nothing if it has no part. */
export interface VariantGrammar extends Grammar {
  /** The rule for a write of its own that comes next. */
  readonly writeRule?: (p: Parser) => Rule<Change> | undefined;
  /** What follows the WHERE of an UPDATE or DELETE. It gives what it reads. */
  readonly afterChange?: (p: Parser) => readonly Expression[];
  readonly selectClause?: (p: Parser) => boolean;
  readonly joinHint?: (p: Parser) => void;
  /** One clause after a table's columns. It gives what it reads. */
  readonly tableClause?: (p: Parser) => readonly Expression[] | undefined;
  readonly alteration?: Rule<readonly AlterAction[]>;
}

export function variantOf(p: Parser): VariantGrammar {
  return p.dialect.grammar;
}
