// Any value may be given an alias where it stands, and the whole query can then use that alias.
import type { Expression, Identifier, Name, SelectItem } from '../../ast';
import { Precedence } from '../../dialects/dialect';
import { NONE, type Parser, type StatementNotes } from '../../parser';
import { expression, operation } from '../expressions';
import { explicitAlias, nameOf } from '../names';
import { star } from '../operands';

interface Aliases {
  /** The keys of all that the statement has given so far. */
  readonly given: Set<string>;
  /** Those inside the expressions of the query that is being read. There is no list outside a query. */
  inline: SelectItem[] | undefined;
}

const byStatement = new WeakMap<StatementNotes, Aliases>();

function aliasesOf({ notes }: Parser): Aliases {
  let aliases = byStatement.get(notes);
  if (!aliases) byStatement.set(notes, (aliases = { given: new Set(), inline: undefined }));
  return aliases;
}

export function noteAlias(p: Parser, alias: Identifier): void {
  aliasesOf(p).given.add(alias.key);
}

/** Where a table may be named too, as after IN, this tells the two apart. */
export function isAlias(p: Parser, { parts }: Name): boolean {
  return parts.length === 1 && aliasesOf(p).given.has(parts[0]?.key ?? '');
}

/** Runs a rule, and gives the aliases that it met inside expressions as well. */
export function gatheringAliases<T>(p: Parser, rule: () => T): readonly [T, SelectItem[]] {
  const aliases = aliasesOf(p);
  const outer = aliases.inline;
  const inline: SelectItem[] = [];
  aliases.inline = inline;
  const result = rule();
  aliases.inline = outer;
  return [result, inline];
}

/** A value and any `AS alias` after it, in which case the alias stands in for the value. */
export function aliasable(p: Parser): Expression {
  const { start } = p;
  return withAlias(p, valueOrStar(p), start);
}

/** A star that stands for one column may be an operand, as in `* + 1`. */
export function valueOrStar(p: Parser): Expression {
  const isOperand = p.peek(1).infix > Precedence.comparison;
  return p.at('*') && !isOperand ? star(p, NONE, p.start) : expression(p);
}

export function withAlias(p: Parser, value: Expression, start: number): Expression {
  const alias = p.accept('AS') ? explicitAlias(p) : undefined;
  const { inline } = aliasesOf(p);
  if (!alias || !inline) return value;
  noteAlias(p, alias);
  inline.push({ expression: value, aliases: [alias], start, end: alias.end });
  return nameOf(alias);
}

/** From the arrow on. An alias of a value that uses the parameters means nothing outside, so it becomes one more. */
export function lambda(p: Parser, declared: readonly Identifier[], start: number): Expression {
  p.enter();
  p.expect('->');
  const parameters = [...declared];
  const outer = aliasesOf(p).inline;
  const [result, inline] = gatheringAliases(p, () => expression(p));
  p.leave();
  const locals: Expression[] = [];
  for (const item of inline) {
    const mentioned = p.text.slice(item.start, item.expression.end).toLowerCase().match(/\w+/g) ?? NONE;
    const keys = new Set<string>(mentioned);
    if (outer && !parameters.some(({ key }) => keys.has(key))) {
      outer.push(item);
    } else {
      parameters.push(...item.aliases);
      locals.push(item.expression);
    }
  }
  const body = locals.length > 0 ? operation(p, 'as', [result, ...locals], result.start) : result;
  return { kind: 'lambda', parameters, body, start, end: p.previousEnd };
}
