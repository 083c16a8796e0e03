// GRAPH_TABLE: each variable of the pattern is a relation, whose columns are the properties of its element tables.
import { groupBy, uniqueBy } from '../../model/collections';
import { type Column, Constancy, nameOf, NOTHING } from '../../model/column';
import type { DeclaredElement, DeclaredGraph } from '../../model/declared-graph';
import { listOf } from '../../model/text';
import type { GraphTableRelation } from '../../syntax/ast';
import { nameGraph } from '../bind/graphs';
import type { NamedRelation, Scope } from '../scope';
import { Shape } from '../shape';
import { combine, opaqueShape, step, varying } from '../steps';
import { read } from './expression';
import { findDeclaration } from './find-graph';
import { labelsIn, type Match, matchElements } from './graph-match';
import { project } from './projection';

export function resolveGraphTable(relation: GraphTableRelation, outer: Scope): Shape {
  const { run } = outer;
  const alias = relation.alias?.name;
  const scope = outer.within(run.dataset('subquery', alias?.text, alias ?? relation));
  const graph = findGraph(relation, scope);
  const matches = matchElements(relation.elements, graph?.elements ?? NOTHING);
  const isWhole = graph?.faults.length === 0;
  if (isWhole) checkLabels(relation, graph, scope);
  for (const { table } of uniqueBy(
    matches.flatMap(({ fitting }) => fitting),
    ({ table }) => table.key,
  ))
    run.referToTable(table, relation.graph, 'read', true);

  const variables = matches.flatMap((match) => {
    const { variable } = match.pattern;
    return variable ? { match, variable, shape: propertiesOf(match, isWhole, scope) } : [];
  });
  const relations = variables.map(({ variable, shape }): NamedRelation => ({ qualifier: [variable.key], shape }));
  // A variable may stand alone, as in `vertex_id(v)`.
  const { rests: wholeElements } = opaqueShape(NOTHING, scope.dataset, relation);
  const inner = scope.over({ relations, shape: new Shape(NOTHING, NOTHING, 0, NOTHING, wholeElements) });
  const first = run.references.length;
  read(relation.conditions, inner, 'filter');
  const output = project(relation.items, undefined, inner);

  for (const { start, end, column, role } of run.references.slice(first)) {
    const owner = variables.find(({ shape }) => shape.columns.includes(column));
    const unknown = owner?.match.fitting.filter((element) => mayHave(element, column.key)) ?? NOTHING;
    if (unknown.length > 0) {
      const tables = listOf(
        unknown.map(({ table }) => table.text),
        4,
        'or',
      );
      run.gap({ start, end }, `${column.name} may also come from ${tables}, whose columns are not known.`);
    } else if (role === 'value' && column.kind === 'step' && wholeElements.some((rest) => column.expression === rest)) {
      run.gap({ start, end }, `${column.name} is not a property, so it is not traced to any column.`);
    }
  }
  return relation.items.length > 0 ? output : opaqueShape(NOTHING, scope.dataset, relation);
}

function findGraph({ graph: written, start, end }: GraphTableRelation, { run }: Scope): DeclaredGraph | undefined {
  const name = nameGraph(written, run.environment);
  if (!name) {
    run.gap(written, 'The name of this property graph is only known at run time.');
    return undefined;
  }
  const declaration = findDeclaration(name, run);
  const query = { start, end, graph: name, nameSpan: { start: written.start, end: written.end }, declaration };
  run.graphs = { declared: undefined, supersedes: NOTHING, queries: [...(run.graphs?.queries ?? NOTHING), query] };
  const graph = declaration?.graphs?.declared;
  const [fault] = graph?.faults ?? NOTHING;
  if (!graph)
    run.gap(written, `No statement here declares the property graph ${name.text}, so its tables are not known.`);
  else if (fault) run.gap(written, `The property graph ${name.text} is only partly known. ${fault}`);
  return graph;
}

function checkLabels({ elements: patterns }: GraphTableRelation, graph: DeclaredGraph, { run }: Scope): void {
  for (const { is, label } of patterns) {
    const known = graph.elements.flatMap(({ ends, labels }) =>
      (is === 'edge') === (ends !== undefined) ? labels : NOTHING,
    );
    for (const name of labelsIn(label).filter(({ key }) => !known.some((other) => other.name.key === key)))
      run.problem(
        'missing-column',
        name,
        `There is no ${is} label ${name.text} in ${graph.name.text}.`,
        NOTHING,
        name.key,
      );
  }
}

function valuesOf(elements: readonly DeclaredElement[]): Column[] {
  return elements.flatMap(({ labels }) => labels.flatMap(({ properties }) => properties.map(({ value }) => value)));
}

function mayHave(element: DeclaredElement, key: string): boolean {
  const isOpen = element.labels.some(({ rests }) => rests.some(({ except }) => !except.has(key)));
  return isOpen && !valuesOf([element]).some((value) => value.key === key);
}

function propertiesOf({ pattern, labelled, fitting }: Match, isWhole: boolean, { dataset }: Scope): Shape {
  const byKey = groupBy(new Set(valuesOf(fitting)), ({ key }) => key);
  const columns = [...byKey.values()].map((values) => {
    const first = values[0] as Column;
    return values.length === 1 ? first : combine(dataset, pattern, first, values);
  });
  // A property that only the other tables of its label have is NULL here.
  const nulls = uniqueBy(valuesOf(labelled), ({ key }) => key)
    .filter(({ key }) => !byKey.has(key))
    .map((value) =>
      step(dataset, pattern, nameOf(value), 'own', { ...varying('expression', NOTHING), constancy: Constancy.Null }),
    );
  const rests = fitting.flatMap(({ labels }) => labels.flatMap((label) => label.rests));
  const isUnknown = rests.length === 0 && (!isWhole || labelled.length === 0);
  return new Shape(columns, isUnknown ? opaqueShape(NOTHING, dataset, pattern).rests : rests, columns.length, nulls);
}
