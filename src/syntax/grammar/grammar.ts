import type { DataType } from '../../model/data-type';
import type { Expression, Extension, Relation, Select, Star, StatementBody } from '../ast';
import type { Parser } from '../parser';
import type { Rule } from './lists';

/** The places where a dialect's own rules come into the shared grammar. */
export interface Grammar {
  // These stand in for the shared rule.
  readonly statement?: Rule<StatementBody>;
  readonly select?: (p: Parser) => Select;
  readonly dataType?: Rule<DataType>;
  /** LIMIT, OFFSET and FETCH. */
  readonly limits?: (p: Parser) => void;
  /** What follows a star. */
  readonly starModifiers?: (p: Parser) => Pick<Star, 'except' | 'changes'>;
  /** What follows a relation, before or after its alias. It gives the relation as that leaves it. */
  readonly relationOptions?: (p: Parser, relation: Relation) => Relation;

  // These are tried first. They give nothing, and consume nothing, where the shared rule is to go on.
  readonly operand?: Rule<Expression>;
  readonly callArguments?: (p: Parser, word: string) => readonly Expression[] | undefined;
  readonly relation?: Rule<Relation>;
  /** Gives the rule for the join or the like that comes next. */
  readonly extensionRule?: (p: Parser) => Rule<Extension> | undefined;
}
