import { groupBy } from '../model/collections';
import {
  type Column,
  Constancy,
  constancyOf,
  type Dataset,
  type Derivation,
  type Literal,
  literalsOf,
  nameOf,
  NO_KEYS,
  NOTHING,
  type OpaqueRest,
  type Rest,
  type StarRest,
  type Step,
  type Unfollowed,
} from '../model/column';
import type { DataType } from '../model/data-type';
import { absentFromAll } from '../model/flow';
import type { Span } from '../model/span';
import type { NamePart } from '../model/table-name';
import type { Draft } from './draft';
import { Shape } from './shape';

/** What an expression evaluates to, before it has a name. */
export interface Value {
  readonly derivation: Derivation;
  readonly expression?: Span;
  readonly inputs: readonly Column[];
  readonly type: DataType | undefined;
  readonly constancy: Constancy;
  readonly literals: readonly Literal[];
}

/** A value that changes from row to row, of which only the inputs are known. */
export function varying(derivation: Derivation, inputs: readonly Column[], type?: DataType): Value {
  return { derivation, inputs, type, constancy: Constancy.Varying, literals: NOTHING };
}

export function copyOf(column: Column, derivation: Derivation = 'copy'): Value {
  return {
    derivation,
    inputs: [column],
    type: column.type,
    constancy: constancyOf(column),
    literals: literalsOf(column),
  };
}

/** A value that is one or another of the columns, row by row. */
export function combinationOf(columns: readonly Column[]): Value {
  let constancy: Constancy = Constancy.Null;
  for (const column of columns) constancy = higher(constancy, constancyOf(column));
  const type = columns[0]?.type;
  const sameType = type && columns.every((column) => column.type?.text === type.text);
  return {
    derivation: 'combination',
    inputs: columns,
    type: sameType ? type : undefined,
    constancy,
    literals: literalsIn(columns),
  };
}

export function higher(a: Constancy, b: Constancy): Constancy {
  return a > b ? a : b;
}

export function literalsIn(columns: readonly Column[]): readonly Literal[] {
  const lists = columns.map(literalsOf).filter((list) => list.length > 0);
  return lists.length > 1 ? [...new Set(lists.flat())] : (lists[0] ?? NOTHING);
}

export function step(dataset: Dataset, span: Span, name: NamePart, naming: Step['naming'], value: Value): Draft<Step> {
  return {
    kind: 'step',
    dataset,
    start: span.start,
    end: span.end,
    name: name.text,
    key: name.key,
    naming,
    derivation: value.derivation,
    expression: value.expression ?? span,
    inputs: value.inputs,
    type: value.type,
    constancy: value.constancy,
    literals: value.literals,
  };
}

/** The naming of a step that takes its name from `column`: a made-up name stays made up. */
function inheritedFrom(column: Column): Step['naming'] {
  return column.kind === 'step' && column.naming === 'none' ? 'none' : 'inherited';
}

export function combine(dataset: Dataset, span: Span, first: Column, columns: readonly Column[]): Draft<Step> {
  return step(dataset, span, nameOf(first), inheritedFrom(first), combinationOf(columns));
}

/** One step for each name among the columns, in the order in which the names first come. */
export function combineNamesakes(dataset: Dataset, span: Span, columns: readonly Column[]): Step[] {
  const namesakes = groupBy(columns, ({ key }) => key);
  return [...namesakes.values()].map((inputs) => combine(dataset, span, inputs[0] as Column, inputs));
}

/** A relation's columns as a star passes them on. */
export function passOn(shape: Shape, dataset: Dataset, star: Span, except: ReadonlySet<string> = NO_KEYS): Shape {
  const kept = except.size > 0 ? shape.filter((column) => !except.has(column.key)) : shape;
  const columns = kept.columns.map((column) => passedOn(column, dataset, star));
  return new Shape(
    columns,
    kept.open ? kept.rests.map((rest) => starRest([rest], dataset, star, except)) : NOTHING,
    kept.placed,
    NOTHING,
    kept.lastResorts.length > 0 ? kept.lastResorts.map((rest) => starRest([rest], dataset, star, except)) : NOTHING,
    kept.maybes.length > 0
      ? kept.maybes.filter(({ key }) => !except.has(key)).map((column) => passedOn(column, dataset, star))
      : NOTHING,
  );
}

/** As `step` of a `copyOf`. Half of all steps are these, so nothing is made on the way. */
function passedOn(column: Column, dataset: Dataset, star: Span): Step {
  return {
    kind: 'step',
    dataset,
    start: star.start,
    end: star.end,
    name: column.name,
    key: column.key,
    naming: inheritedFrom(column),
    derivation: 'star',
    expression: star,
    inputs: [column],
    type: column.type,
    constancy: constancyOf(column),
    literals: literalsOf(column),
  };
}

export function starRest(
  inputs: readonly Rest[],
  dataset: Dataset,
  { start, end }: Span,
  excluded: ReadonlySet<string> = NO_KEYS,
  strays: readonly Column[] = NOTHING,
): StarRest {
  const lacking = absentFromAll(inputs);
  const except = lacking.length > 0 ? new Set([...excluded, ...lacking]) : excluded;
  const inherited = inputs.flatMap((input) => (input.kind === 'star' ? input.strays : NOTHING));
  return { kind: 'star', dataset, start, end, inputs, strays: [...new Set([...inherited, ...strays])], except };
}

export function restWithout(rest: Rest, keys: Iterable<string>): Rest {
  return { ...rest, except: new Set([...rest.except, ...keys]) };
}

/** A relation of which we know no column, only what they all come from. */
export function opaqueShape(
  inputs: readonly Column[],
  dataset: Dataset,
  { start, end }: Span,
  unfollowed?: Unfollowed,
): Shape {
  const rest: OpaqueRest = { kind: 'opaque', dataset, start, end, inputs, except: NO_KEYS, unfollowed };
  return new Shape(NOTHING, [rest]);
}
