import { nameOf, type Step } from '../../model/column';
import { placeIn } from '../../model/location';
import type { Span } from '../../model/span';
import type { NamePart } from '../../model/table-name';
import { excerpt, fingerprint } from '../../model/text';
import type { Call, Expression, Identifier, SelectItem } from '../../syntax/ast';
import type { Environment } from '../bind/environment';
import { settleLiterals } from '../literals';
import type { Scope } from '../scope';
import { type Shape, ShapeBuilder } from '../shape';
import { opaqueShape, step } from '../steps';
import { evaluate } from './expression';
import { generate, isGenerator } from './generators';
import { identifiedName } from './identified-name';
import { expandStar } from './star';

/**
 * Resolves a select list. Each item can name the outputs before it, and so can the clauses resolved afterwards.
 * `row` is the span of the query, if these items are all of its columns.
 */
export function project(items: readonly SelectItem[], row: Span | undefined, scope: Scope): Shape {
  const outputs = new ShapeBuilder();
  const { aliases: reach, aliasesInSubqueries = false } = scope.run.environment.dialect.semantics;
  if (reach === 'later items' || reach === 'where' || aliasesInSubqueries) scope.aliases = outputs.columns;
  scope.hidesAliases = aliasesInSubqueries;
  for (const item of items) {
    const { expression, aliases } = item;
    if (expression.kind === 'star') {
      outputs.addAll(expandStar(expression, scope));
      if (expression.qualifier.length > 0 || scope.input.relations.length <= 1)
        scope.run.noteStar(expression, 'select list');
    } else if (isPastedIn(item, scope)) outputs.addAll(pastedColumns(item, scope));
    else if (expression.kind === 'call' && (aliases.length > 1 || (isGenerator(expression.name) && !scope.named))) {
      outputs.addAll(generate(expression, aliases, item, scope));
    } else outputs.add(projectOne(item, scope));
  }
  scope.aliases = outputs.columns;
  scope.hidesAliases = false;
  const shape = outputs.build();
  settleLiterals(shape.columns, shape.open ? undefined : row);
  return shape;
}

/** `${columns}` is replaced by text before the query runs, so it may be any number of columns. */
function isPastedIn({ expression, aliases }: SelectItem, { run }: Scope): boolean {
  return (
    expression.kind === 'parameter' &&
    !expression.variable &&
    !/^\d*$/.test(expression.name) &&
    aliases.length === 0 &&
    run.source.sql[expression.start] === '$'
  );
}

function pastedColumns(item: SelectItem, { run, dataset }: Scope): Shape {
  run.gap(item, 'This placeholder has no value here, so the columns that it stands for are not known.');
  return opaqueShape([], dataset, item);
}

function projectOne(item: SelectItem, scope: Scope): Step {
  const { run, dataset } = scope;
  const alias = item.aliases[0];
  if (alias && scope.named) return scope.named.stepOf(item, scope);
  const value = evaluate(item.expression, scope);
  if (alias) {
    const aliased = step(dataset, item, alias, 'own', value);
    run.referTo(aliased, alias, 'declaration');
    return aliased;
  }

  const { semantics } = run.environment.dialect;
  const word = impliedName(item.expression, run.environment);
  if (!word) {
    const text = semantics.impliedName?.(item.expression);
    return text === undefined
      ? step(dataset, item, madeUpName(item, scope), 'none', value)
      : step(dataset, item, { text, key: text }, 'own', value);
  }
  const reference = run.references.at(-1);
  const isDotted = semantics.dottedColumns === true && reference?.end === word.end && reference.start < word.start;
  const inherits = isDotted || reference?.start === word.start;
  const named = step(dataset, item, isDotted ? nameOf(reference.column) : word, inherits ? 'inherited' : 'own', value);
  if (inherits) reference.names = named;
  return named;
}

/** `t.amount`, `CAST(amount AS INT)` and `payload:amount` are all called `amount`. */
function impliedName(expression: Expression, environment: Environment): Identifier | undefined {
  const { semantics } = environment.dialect;
  switch (expression.kind) {
    case 'name':
      return expression.parts.at(-1);
    case 'cast':
      return semantics.unnamedCasts ? undefined : impliedName(expression.operand, environment);
    case 'call':
      if (expression.name === 'identifier') return identifiedName(expression, environment)?.at(-1);
      return isTimeWindow(expression)
        ? { start: expression.start, end: expression.start, text: expression.name, key: expression.name }
        : undefined;
    case 'labelled':
      return expression.label;
    case 'access': {
      const last = expression.selectors.at(-1);
      return !semantics.namedPaths || last?.kind === 'index' ? undefined : last?.name;
    }
    default:
      return undefined;
  }
}

export function isTimeWindow(expression: Expression): expression is Call {
  return expression.kind === 'call' && (expression.name === 'window' || expression.name === 'session_window');
}

/** Keyed so that reformatting the expression does not rename the column. */
function madeUpName(item: SelectItem, { run }: Scope): NamePart {
  const place = placeIn(run.source, item);
  const key = fingerprint(place);
  // A name that is only known at run time may be any, as a placeholder's may.
  const isComputed = item.expression.kind === 'call' && item.expression.name === 'identifier';
  return { text: excerpt(place, 80), key: isComputed ? `\${${key}}` : key };
}
