import type { DataType } from '../../model/data-type';
import type {
  Alias,
  Assignment,
  Cte,
  Expression,
  Extension,
  Identifier,
  MergeClause,
  ObjectName,
  PipeStage,
  Query,
  Relation,
  Row,
  Select,
  SetBranch,
  Star,
  StatementBody,
  Target,
} from '../ast';
import type { Parser } from '../parser';
import type { ColumnDraft, Constraints } from './columns';
import type { Rule } from './lists';

/** The places where a dialect's own rules come into the shared grammar. */
export interface Grammar extends Replacements, Alternatives, Additions {}

/** These stand in for the shared rule, which they can call by its name with `plain` before it. */
interface Replacements {
  readonly statement?: Rule<StatementBody>;
  readonly query?: (p: Parser) => Query;
  readonly cte?: (p: Parser, recursive: boolean) => Cte | undefined;
  readonly select?: (p: Parser) => Select;
  readonly row?: (p: Parser) => Row;
  readonly dataType?: Rule<DataType>;
  readonly objectName?: Rule<ObjectName>;
  readonly tableAlias?: (p: Parser) => Alias | undefined;
  /** The table that a MERGE, UPDATE or DELETE changes. */
  readonly target?: Rule<Target>;
  readonly assignment?: Rule<Assignment>;
  /** What follows THEN in a MERGE. */
  readonly mergeAction?: (p: Parser, when: MergeClause['when']) => Pick<MergeClause, 'action' | 'filters'> | undefined;
  /** What follows a key of ORDER BY. */
  readonly sortDirection?: (p: Parser) => void;
  /** LIMIT, OFFSET and FETCH. It gives any expressions among them that read columns. */
  readonly limits?: (p: Parser) => readonly Expression[];
  /** What stands between the brackets of a subscript. */
  readonly index?: Rule<Expression>;
  /** One entry in the list of a primary, unique or foreign key. */
  readonly keyColumn?: Rule<Expression>;
  /** What follows a star. */
  readonly starModifiers?: (p: Parser) => Pick<Star, 'except' | 'changes'>;
  /** What follows a relation, before or after its alias. It gives the relation as that leaves it. */
  readonly relationOptions?: (p: Parser, relation: Relation) => Relation;
}

/** These are tried first. They give nothing or false, and consume nothing, where the shared rule is to go on. */
interface Alternatives {
  readonly isQuery?: (p: Parser, ahead: number) => boolean | undefined;
  readonly queryPrimary?: Rule<Query>;
  readonly pipeStage?: Rule<PipeStage>;
  readonly operand?: Rule<Expression>;
  /** The value with its next suffix. It is tried at the tokens that the dialect's `suffixes` lists, and the shared ones. */
  readonly suffix?: (p: Parser, base: Expression, start: number) => Expression | undefined;
  /** The precedence of a token that is an operator only before certain others. It must be listed under `infix`. */
  readonly precedence?: (p: Parser) => number | undefined;
  /** At an operator of comparison, after any NOT. It adds the operands on its right, and gives its name. */
  readonly predicate?: (p: Parser, operands: Expression[]) => string | undefined;
  /** `word` is the tag of the function's name, if that is one bare word. */
  readonly callArguments?: (p: Parser, word: string) => readonly Expression[] | undefined;
  /** An alias that is not a word, after any AS. */
  readonly alias?: Rule<Identifier>;
  readonly relation?: Rule<Relation>;
  /** Gives the rule for the join or the like that comes next. */
  readonly extensionRule?: (p: Parser) => Rule<Extension> | undefined;
  /** An entry of a table's list that is neither a column nor a shared constraint, such as an index. */
  readonly tableElement?: (p: Parser, constraints: Constraints) => boolean;
  /** One option of a column. It is also tried where the type would stand, and if it reads one there, there is no type. */
  readonly columnOption?: (p: Parser, column: ColumnDraft, constraints: Constraints) => boolean;
  readonly constraintOption?: (p: Parser, constraints: Constraints) => boolean;
}

/** These read what the shared grammar does not have, and consume nothing where that is absent. */
interface Additions {
  /** What binds looser than OR, such as `? a : b`. It gives the whole expression. */
  readonly afterExpression?: (p: Parser, value: Expression, start: number) => Expression;
  /** Inside the parentheses of a call or a cast, both before and after an ORDER BY. It gives what it reads. */
  readonly afterArguments?: (p: Parser, word: string) => readonly Expression[];
  /** Just after the parentheses of a call. It gives what it reads. */
  readonly afterCall?: (p: Parser, word: string) => readonly Expression[];
  /** At a semicolon: whether it is a client's end of batch, which no block goes on past. */
  readonly endsBatch?: (p: Parser) => boolean;
  /** How many words, such as FULL OUTER, stand before the set operator that comes next. */
  readonly setPrefixLength?: (p: Parser) => number;
  /** What follows a set operator and its quantifier. `firstWord` is the tag of the operator, or of its prefix. */
  readonly setMatching?: (p: Parser, firstWord: string) => Pick<SetBranch, 'byName' | 'kept'>;
}
