import { type Column, Constancy, NOTHING } from '../../model/column';
import type { DataType } from '../../model/data-type';
import type { Span } from '../../model/span';
import type { Call, Expression, Identifier } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combinationOf, opaqueShape, step, type Value, varying } from '../steps';
import { evaluate } from './expression';

/** One output column of a generator, with the name that it has unless it is given another. */
interface Generated {
  readonly name: string;
  readonly value: Value;
}

interface Generation {
  readonly call: Call;
  readonly scope: Scope;
  /** How many column names the statement gives. */
  readonly named: number;
  /** All of the arguments, as one value. */
  readonly whole: () => Value;
}

/** Returns undefined when the columns cannot be told from the text. */
type Generator = (generation: Generation) => readonly Generated[] | undefined;

function explode({ named, whole }: Generation): Generated[] {
  const value = whole();
  const { type } = value;
  const names = type?.name === 'map' || named === 2 ? ['key', 'value'] : ['col'];
  return names.map((name, index) => ({ name, value: element(value, type?.elements?.[index]) }));
}

function posexplode(generation: Generation): Generated[] {
  const elements = explode({ ...generation, named: generation.named - 1 });
  return [{ name: 'pos', value: varying('generator', generation.whole().inputs) }, ...elements];
}

function inline({ whole }: Generation): Generated[] | undefined {
  const value = whole();
  return value.type?.elements?.[0]?.fields?.map(({ name, type }) => ({ name, value: element(value, type) }));
}

/** stack(n, …) deals its values into n rows, so each column has its own inputs. */
function stack({ call, scope, named }: Generation): Generated[] | undefined {
  const [rows, ...cells] = call.args;
  const width = rows?.kind === 'literal' ? Math.ceil(cells.length / Number(rows.value)) : named;
  if (!(width > 0 && Number.isFinite(width))) return undefined;
  const name = { text: '', key: '' };
  const steps = cells.map((cell) => step(scope.dataset, cell, name, 'none', evaluate(cell, scope)));
  return Array.from({ length: width }, (_, column) => ({
    name: `col${column}`,
    value: { ...combinationOf(steps.filter((_, index) => index % width === column)), derivation: 'generator' },
  }));
}

function tuple({ call, whole }: Generation): Generated[] {
  return call.args.slice(1).map((_, index) => ({ name: `c${index}`, value: element(whole(), undefined) }));
}

function fixed(...names: string[]): Generator {
  return ({ whole }) => names.map((name) => ({ name, value: varying('generator', whole().inputs) }));
}

/** The elements of a constant array are as hard-coded as the array is. */
export function element(collection: Value, type: DataType | undefined): Value {
  const value = varying('generator', collection.inputs, type);
  return collection.constancy === Constancy.Constant ? { ...value, literals: collection.literals } : value;
}

const GENERATORS = new Map<string, Generator>(
  Object.entries({
    explode,
    explode_outer: explode,
    posexplode,
    posexplode_outer: posexplode,
    inline,
    inline_outer: inline,
    stack,
    json_tuple: tuple,
    parse_url_tuple: tuple,
    variant_explode: fixed('pos', 'key', 'value'),
    variant_explode_outer: fixed('pos', 'key', 'value'),
    range: fixed('id'),
    'transform using': ({ named, ...rest }) => (named > 0 ? undefined : fixed('key', 'value')({ named, ...rest })),
  } satisfies Record<string, Generator>),
);

export function isGenerator(name: string): boolean {
  return GENERATORS.has(name);
}

/** The columns of a function that returns rows. Every column of an unknown one comes from all of its arguments. */
export function generate(
  call: Call,
  names: readonly Identifier[],
  span: Span,
  scope: Scope,
  mayBeShort = false,
): Shape {
  const { run, dataset } = scope;
  let evaluated: Value | undefined;
  const whole = (): Value => (evaluated ??= evaluate(argumentsOf(call), scope));
  const generated = GENERATORS.get(call.name)?.({ call, scope, named: names.length, whole });

  if (names.length > 0) {
    const columns = names.map((name, index): Column => {
      const column = step(dataset, span, name, 'own', generated?.[index]?.value ?? element(whole(), undefined));
      run.referTo(column, name, 'declaration');
      return column;
    });
    return new Shape(columns, mayBeShort ? opaqueShape(whole().inputs, dataset, span).rests : NOTHING);
  }
  // An untyped argument may be a map, whose columns are key and value.
  const mayBeMap = generated?.at(-1)?.name === 'col' && !whole().type && !isArrayCall(call.args[0]);
  if (!generated) return opaqueShape(whole().inputs, dataset, span);
  const all = mayBeMap ? [...generated, ...explode({ call, scope, named: 2, whole })] : generated;
  const columns = all.map(({ name, value }) =>
    step(dataset, span, { text: name, key: run.environment.dialect.fold(name, false) }, 'own', value),
  );
  const { length } = generated;
  return new Shape(columns.slice(0, length), NOTHING, length, NOTHING, NOTHING, columns.slice(length));
}

function argumentsOf({ args, start, end }: Call): Expression {
  return args.length === 1 && args[0] ? args[0] : { kind: 'tuple', items: args, start, end };
}

const ARRAY_MAKERS =
  /^(?:array|arrays?_\w+|collect_(?:list|set)|flatten|map_(?:keys|values|entries)|regexp_extract_all|sequence|slice|sort_array|split|transform)$/;

function isArrayCall(expression: Expression | undefined): boolean {
  return expression?.kind === 'call' && ARRAY_MAKERS.test(expression.name);
}
