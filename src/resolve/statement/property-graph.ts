// CREATE, ALTER and DROP PROPERTY GRAPH. They name tables and columns, and move no rows.
import { uniqueBy } from '../../model/collections';
import { nameOf, NOTHING } from '../../model/column';
import {
  type DeclaredElement,
  type DeclaredEnd,
  type DeclaredGraph,
  type DeclaredLabel,
  vertexOf,
} from '../../model/declared-graph';
import type { DialectName } from '../../model/dialect-name';
import type { StatementLineage } from '../../model/lineage';
import { placeIn } from '../../model/location';
import { encloses, type Span } from '../../model/span';
import type { NamePart, TableName } from '../../model/table-name';
import { count, fingerprint } from '../../model/text';
import type {
  ElementDefinition,
  EndDefinition,
  GraphAction,
  GraphStatement,
  Identifier,
  LabelAction,
  LabelDefinition,
  ObjectName,
} from '../../syntax/ast';
import { nameGraph } from '../bind/graphs';
import { columnIn } from '../query/bind-name';
import { findDeclaration } from '../query/find-graph';
import { findTable } from '../query/find-table';
import { project } from '../query/projection';
import { shapeOfSchema } from '../query/tables';
import type { Resolution } from '../resolution';
import { inputOf, type Scope } from '../scope';
import type { Shape } from '../shape';
import { restWithout } from '../steps';
import { partOf } from './keys';

type Elements = readonly DeclaredElement[];

export function resolveGraphStatement(body: GraphStatement, scope: Scope): void {
  const { run } = scope;
  const earlier = (name: ObjectName): StatementLineage[] => {
    const found = findDeclaration(nameGraph(name, run.environment), run);
    return found ? [found] : [];
  };
  if (body.kind === 'drop-property-graph') {
    run.graphs = { declared: undefined, supersedes: body.names.flatMap(earlier), queries: NOTHING };
    return;
  }
  const name = run.statement.roles[0]?.table;
  if (!name) {
    run.gap(body.name, 'The name of this property graph is only known at run time.');
    return;
  }
  const supersedes = earlier(body.name);
  const faults = run.statement.syntax.broken ? [`Its declaration in ${run.source.path} has a syntax error.`] : [];
  const builder = new GraphBuilder(scope, faults);
  let elements: Elements;
  let before: DeclaredGraph | undefined;
  if (body.kind === 'create-property-graph') {
    elements = builder.add(NOTHING, body.elements);
  } else {
    before = supersedes[0]?.graphs?.declared;
    if (!before && !body.action) return;
    if (before) faults.push(...before.faults);
    else builder.fault(body.name, `No statement here creates the property graph ${name.text}.`);
    elements = builder.alter(before?.elements ?? NOTHING, body.action);
  }
  const place = before ? placeIn(before.source, before) : placeIn(run.source, body.name);
  const declared = { ...place, name, dialect: run.environment.dialect.name as DialectName, elements, faults };
  run.graphs = { declared, supersedes, queries: NOTHING };
}

class GraphBuilder {
  private readonly run: Resolution;

  /** @param faults The graph's, to which it adds. */
  constructor(
    private readonly scope: Scope,
    private readonly faults: string[],
  ) {
    this.run = scope.run;
  }

  fault(at: Span, message: string, faults = this.faults): void {
    this.run.gap(at, message);
    faults.push(message);
  }

  add(known: Elements, definitions: readonly ElementDefinition[]): Elements {
    const elements = [...known];
    for (const definition of definitions.toSorted((a, b) => Number(!!a.ends) - Number(!!b.ends))) {
      const { alias } = definition;
      const element = this.element(definition, elements);
      if (elements.some((other) => other.alias.key === alias.key))
        this.fault(alias, `Two element tables are called ${alias.text}. Give one an alias.`);
      else if (element) elements.push(element);
      else this.faults.push(`The table of ${alias.text} is not known.`);
    }
    return elements;
  }

  alter(elements: Elements, action: GraphAction | undefined): Elements {
    if (!action || action.kind === 'rename') return elements;
    if (action.kind === 'add') return this.add(elements, action.elements);
    if (action.kind === 'drop') {
      const dropped = new Set(action.aliases.map((alias) => this.existing(elements, alias)?.alias.key));
      return elements.filter(
        ({ alias, ends }) => !dropped.has(alias.key) && !ends?.some(({ vertex }) => dropped.has(vertex.key)),
      );
    }
    const altered = this.existing(elements, action.element);
    const added = fingerprint(placeIn(this.run.source, this.run.statement.syntax));
    return elements.map((element) =>
      element === altered ? { ...element, text: element.text + added, labels: this.relabel(element, action) } : element,
    );
  }

  private existing(elements: Elements, alias: Identifier): DeclaredElement | undefined {
    const element = elements.find((candidate) => candidate.alias.key === alias.key);
    if (!element) this.run.gap(alias, `This property graph has no element table called ${alias.text}.`);
    return element;
  }

  private relabel({ labels, table }: DeclaredElement, action: LabelAction): readonly DeclaredLabel[] {
    if (action.kind === 'drop-label') return labels.filter(({ name }) => name.key !== action.label.key);
    if (action.kind === 'drop-properties') {
      const dropped = action.properties.map(({ key }) => key);
      const without = (label: DeclaredLabel): DeclaredLabel => ({
        ...label,
        properties: label.properties.filter(({ value }) => !dropped.includes(value.key)),
        rests: label.rests.map((rest) => restWithout(rest, dropped)),
      });
      return labels.map((label) => (label.name.key === action.label.key ? without(label) : label));
    }
    this.run.referToTable(table, action.element, 'shape', true);
    const all = [...labels, ...action.labels.map((label) => this.label(label, table))];
    return uniqueBy(all, ({ name }) => name.key).map(({ name }) => {
      const parts = all.filter((label) => label.name.key === name.key);
      return {
        name,
        properties: parts.flatMap(({ properties }) => properties),
        rests: parts.flatMap(({ rests }) => rests),
      };
    });
  }

  private element(definition: ElementDefinition, known: Elements): DeclaredElement | undefined {
    const table = findTable(definition.table, 'shape', this.run)?.name;
    if (table?.kind !== 'table') return undefined;
    const faults: string[] = [];
    const key = this.columns(definition.key, table, 'constraint');
    const end = (written: EndDefinition): DeclaredEnd => this.end(written, table, known, faults);
    const ends = definition.ends && ([end(definition.ends[0]), end(definition.ends[1])] as const);
    const labels = definition.labels.map((label) => this.label(label, table));
    return {
      ...placeIn(this.run.source, definition.table),
      text: fingerprint(placeIn(this.run.source, definition)),
      alias: partOf(definition.alias),
      table,
      key,
      ends,
      labels,
      faults,
    };
  }

  private end(written: EndDefinition, table: TableName, known: Elements, faults: string[]): DeclaredEnd {
    const { vertex: alias, columns, references } = written;
    const end = {
      vertex: partOf(alias),
      columns: this.columns(columns, table, 'join'),
      references: references.map(partOf),
    };
    const vertex = vertexOf(known, end);
    if (!vertex) {
      this.fault(alias, `This property graph has no vertex table called ${alias.text}.`, faults);
      return end;
    }
    // With no alias of its own, a vertex goes by its table's name, which a rename of the table must change here too.
    const isOwnName = vertex.table.parts.at(-1) === alias.key && vertex.source === this.run.source;
    this.run.referToTable(vertex.table, alias, isOwnName ? 'qualifier' : 'shape', !isOwnName);
    this.columns(references, vertex.table, 'join');
    if (references.length > 0 && references.length !== columns.length)
      this.fault(
        alias,
        `A key of ${count(columns.length, 'column')} cannot refer to ${references.length} in ${alias.text}.`,
        faults,
      );
    return end;
  }

  private columns(
    names: readonly Identifier[],
    table: TableName,
    role: 'constraint' | 'join' | 'exclusion',
  ): NamePart[] {
    const shape = this.shapeOf(table);
    for (const name of names) {
      const column = columnIn(shape, name, this.scope);
      if (column) this.run.referTo(column, name, role);
    }
    return names.map(partOf);
  }

  private label({ name, properties, allExcept }: LabelDefinition, table: TableName): DeclaredLabel {
    const { run } = this;
    const shape = this.shapeOf(table);
    if (allExcept) {
      const except = this.columns(allExcept, table, 'exclusion').map(({ key }) => key);
      return {
        name: partOf(name),
        properties: shape.columns
          .filter(({ key }) => !except.includes(key))
          .map((value) => ({ value, reads: [nameOf(value)] })),
        rests: shape.rests.map((rest) => restWithout(rest, except)),
      };
    }
    const scope = this.scope.within(run.dataset('subquery', name.text, name));
    return {
      name: partOf(name),
      properties: properties.flatMap((item) => {
        const first = run.references.length;
        const { columns } = project([item], undefined, scope.over(inputOf(shape, table.parts, table)));
        const found = run.references
          .slice(first)
          .flatMap(({ column }) => (column.kind === 'table' ? nameOf(column) : NOTHING));
        const missing = run
          .missingColumns()
          .filter((name) => encloses(item, name))
          .map(partOf);
        return columns.map((value) => ({ value, reads: uniqueBy([...found, ...missing], ({ key }) => key) }));
      }),
      rests: NOTHING,
    };
  }

  private shapeOf(table: TableName): Shape {
    return shapeOfSchema(table, this.run.lookUp(table).schema);
  }
}
