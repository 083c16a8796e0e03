// The property graphs as plain data, with the names that the database has for everything.
import { completeEnd, keyOf } from '../graph/element-keys';
import type { Graph } from '../graph/graph';
import { nameOf } from '../model/column';
import {
  type DeclaredElement,
  type DeclaredEnd,
  type DeclaredGraph,
  type DeclaredProperty,
  vertexOf,
} from '../model/declared-graph';
import { locate, placeIn } from '../model/location';
import type { EdgeEnd, GraphElement, GraphName, GraphProperty, PropertyGraph } from '../model/property-graph';
import type { NamePart, TableName } from '../model/table-name';
import { count } from '../model/text';

export function propertyGraphs(graph: Graph): PropertyGraph[] {
  return graph.propertyGraphs.declarations.map((declaration) => new Description(graph, declaration.graph).whole());
}

class Description {
  constructor(
    private readonly graph: Graph,
    private readonly declared: DeclaredGraph,
  ) {}

  whole(): PropertyGraph {
    const { name, dialect, elements, faults } = this.declared;
    const edges = elements.flatMap((element) => {
      if (!element.ends) return [];
      const described = this.element(element);
      const faults = [...described.faults];
      const source = this.end(element, element.ends[0], 'source', faults);
      const destination = this.end(element, element.ends[1], 'destination', faults);
      return { ...described, source, destination, faults: [...new Set(faults)] };
    });
    const vertices = elements.filter(({ ends }) => !ends).map((element) => this.element(element));
    return {
      name: name.text,
      parts: this.parts(name),
      dialect,
      vertices,
      edges,
      faults,
      location: locate(this.declared),
    };
  }

  private element(element: DeclaredElement): GraphElement {
    const { alias, table, labels } = element;
    const key = keyOf(this.graph, element);
    const reads = labels.flatMap(({ properties }) =>
      properties.flatMap(({ value, reads }) => (value.kind === 'step' ? reads : [])),
    );
    const faults = [...element.faults, ...this.missing(table, [...key, ...reads])];
    if (key.length === 0)
      faults.push(`${alias.text} has no KEY clause, and no primary key of ${table.text} appears in the workspace.`);
    return {
      alias: this.name(alias),
      table: { key: table.key, name: table.text, parts: this.parts(table) },
      key: key.map(this.name),
      labels: labels.map(({ name, properties, rests }) => ({
        name: this.name(name),
        properties: properties.map((property) => this.property(property, element)),
        isOpen: rests.length > 0,
      })),
      faults: [...new Set(faults)],
      location: locate(element),
    };
  }

  private property({ value, reads }: DeclaredProperty, element: DeclaredElement): GraphProperty {
    const name = this.name(nameOf(value));
    if (value.kind === 'table') {
      const mark = this.declared.dialect === 'bigquery' ? '`' : '"';
      const expression = mark + name.exact.replaceAll(mark, mark + mark) + mark;
      return { name, column: name, expression, reads: [name], location: locate(element) };
    }
    const { source } = value.dataset;
    const [first] = reads;
    return {
      name,
      column: first && value.derivation === 'copy' ? this.name(first) : undefined,
      expression: source.sql.slice(value.expression.start, value.expression.end),
      reads: reads.map(this.name),
      location: locate(placeIn(source, value)),
    };
  }

  private end(edge: DeclaredElement, written: DeclaredEnd, side: string, faults: string[]): EdgeEnd {
    const { columns, references } = completeEnd(this.graph, this.declared, edge, written);
    const vertex = vertexOf(this.declared.elements, written);
    const subject = `The ${side} of ${edge.alias.text}`;
    faults.push(...this.missing(edge.table, columns), ...(vertex ? this.missing(vertex.table, references) : []));
    if (vertex && columns.length === 0)
      faults.push(
        `${subject} has no KEY clause, and the workspace does not show exactly one foreign key to ${vertex.table.text}.`,
      );
    else if (vertex && written.references.length === 0 && references.length !== columns.length)
      faults.push(
        `${subject} has ${count(columns.length, 'column')}, and no key of that length appears for ${vertex.table.text}.`,
      );
    return {
      vertex: this.name(vertex?.alias ?? written.vertex).exact,
      columns: columns.map(this.name),
      references: references.map(this.name),
    };
  }

  private missing(name: TableName, columns: readonly NamePart[]): string[] {
    const table = this.graph.tableOf(name);
    return columns
      .filter((column) => !table.column(column))
      .map(({ text }) => `There is no column ${text} in ${name.text}.`);
  }

  private parts({ parts, text }: TableName): string[] {
    const spelled = text.split('.');
    return parts.map((key, index) => this.name({ key, text: spelled[index] ?? key }).exact);
  }

  /** Oracle stores a bare name in capitals, so there a key has its case the other way round. */
  private readonly name = ({ text, key }: NamePart): GraphName => {
    const { dialect } = this.declared;
    if (dialect !== 'oracle') return { text, exact: dialect === 'bigquery' ? text : key };
    const upper = key.toUpperCase();
    return { text, exact: key === key.toLowerCase() ? upper : key === upper ? key.toLowerCase() : key };
  };
}
