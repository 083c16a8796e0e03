import { v5 as nameBasedUuid } from 'uuid';
import { groupBy } from '../../model/collections';
import type { DialectName } from '../../model/dialect-name';
import type { ColumnEdge, ColumnUse, ExportNode, GraphExport } from '../../model/graph-export';
import { printableJson } from '../../model/printable';
import { gapJson, originNames, withCommas } from './shared';
import { withoutSecrets } from './without-secrets';

export interface OpenLineageOptions {
  /** Of the tables. The code does not say which server it runs on. */
  readonly namespace: string | undefined;
  readonly eventTime: string;
  readonly version: string;
}

const SPEC = 'https://openlineage.io/spec';
const CORE = `${SPEC}/2-0-2/OpenLineage.json#/$defs`;
const FACET_VERSIONS = { ColumnLineageDatasetFacet: '1-2-0', SchemaDatasetFacet: '1-2-0', SQLJobFacet: '1-1-0' };

const SCHEMES: Readonly<Partial<Record<DialectName, string>>> = {
  databricks: 'unitycatalog',
  athena: 'awsathena',
  transactsql: 'mssql',
};

/** A use that is missing here says nothing that a transformation could. */
const TRANSFORMATIONS: Readonly<Partial<Record<ColumnUse, readonly [type: string, subtype?: string]>>> = {
  copy: ['DIRECT', 'IDENTITY'],
  expression: ['DIRECT', 'TRANSFORMATION'],
  aggregate: ['DIRECT', 'AGGREGATION'],
  value: ['DIRECT'],
  join: ['INDIRECT', 'JOIN'],
  'natural join': ['INDIRECT', 'JOIN'],
  grouping: ['INDIRECT', 'GROUP_BY'],
  filter: ['INDIRECT', 'FILTER'],
  ordering: ['INDIRECT', 'SORT'],
  constraint: ['INDIRECT'],
  CDC: ['INDIRECT'],
  exclusion: ['INDIRECT'],
  read: ['INDIRECT'],
};

export function defaultNamespace(dialect: DialectName): string {
  return dialect === 'bigquery' ? dialect : `${SCHEMES[dialect] ?? dialect}://unknown`;
}

/** One RunEvent for each table that is defined or filled, and for each consumer that writes no table. */
export function* openLineageLines(graph: GraphExport, options: OpenLineageOptions): Generator<string> {
  yield '[';
  yield* withCommas(new Events(graph, options).all());
  yield ']';
}

class Events {
  private readonly producer: string;

  constructor(
    private readonly graph: GraphExport,
    private readonly options: OpenLineageOptions,
  ) {
    this.producer = `urn:lineage-lens:${options.version}`;
  }

  *all(): Generator<string> {
    for (const node of this.graph.nodes) {
      const event = this.eventOf(node);
      if (event) yield printableJson(event);
    }
  }

  private eventOf(node: ExportNode): object | undefined {
    const { graph, producer } = this;
    const { sources, columnEdges } = graph.lineageOf(node);
    const statements = graph.statementsOf(node);
    if (sources.length === 0 && (statements.length === 0 || node.kind === 'query')) return undefined;
    const query = statements.map(({ text }) => withoutSecrets(text)).join(';\n\n');
    const sql = statements[0] && this.facet('SQLJobFacet', { query, dialect: statements[0].dialect });
    const columnLineage = this.columnLineage(columnEdges);
    const output = { ...this.nameOf(node), facets: { schema: this.schema(node), columnLineage } };
    const work = {
      job: { namespace: 'lineage-lens', name: node.name, facets: { sql } },
      inputs: sources.map(({ from }) => ({ ...this.nameOf(from), facets: { schema: this.schema(from) } })),
      outputs: node.kind === 'query' ? [] : [output],
    };
    const evidence = {
      _producer: producer,
      _schemaURL: `${CORE}/RunFacet`,
      basis: graph.basis,
      gaps: graph.gapsOf(node).map(gapJson),
      inputs: sources.map(({ from, origins }) => ({ ...this.nameOf(from), origins: originNames(origins) })),
    };
    const { eventTime } = this.options;
    const runId = nameBasedUuid(JSON.stringify([eventTime, work]), nameBasedUuid.URL);
    return {
      eventType: 'COMPLETE',
      eventTime,
      producer,
      schemaURL: `${CORE}/RunEvent`,
      run: { runId, facets: { lineageLens_evidence: evidence } },
      ...work,
    };
  }

  private nameOf({ name, kind, system }: ExportNode): { readonly namespace: string; readonly name: string } {
    if (system !== undefined) return { namespace: system, name: name.slice(system.length + 1) };
    if (kind !== 'file') return { namespace: this.options.namespace ?? defaultNamespace(this.graph.dialect), name };
    const [, store, key = ''] = /^([a-z][a-z\d+.-]*:\/\/[^/]+)\/?(.*)$/is.exec(name) ?? [];
    return store === undefined ? { namespace: 'file', name } : { namespace: store, name: key || '/' };
  }

  private schema(node: ExportNode): object | undefined {
    const fields = node.columns().map(({ name, type, comment }) => ({ name, type, description: comment }));
    return node.hasKnownSchema ? this.facet('SchemaDatasetFacet', { fields }) : undefined;
  }

  private columnLineage(edges: readonly ColumnEdge[]): object | undefined {
    const known = edges.filter(({ use, fromColumn }) => fromColumn !== undefined && TRANSFORMATIONS[use]);
    if (known.length === 0) return undefined;
    const byColumn = groupBy(known, ({ toColumn }) => toColumn);
    const fields = [...byColumn].flatMap(([column, into]) =>
      column === undefined ? [] : [[column, { inputFields: this.inputFields(into) }] as const],
    );
    return this.facet('ColumnLineageDatasetFacet', {
      fields: Object.fromEntries(fields),
      dataset: this.inputFields(byColumn.get(undefined) ?? []),
    });
  }

  private inputFields(edges: readonly ColumnEdge[]): object[] {
    return [...groupBy(edges, ({ from, fromColumn }) => JSON.stringify([from.name, fromColumn])).values()].map(
      (uses) => {
        const { from, fromColumn } = uses[0] as ColumnEdge;
        const transformations = uses.map(({ use, expression }) => {
          const [type, subtype] = TRANSFORMATIONS[use] ?? [];
          return { type, subtype, description: expression && withoutSecrets(expression) };
        });
        return { ...this.nameOf(from), field: fromColumn, transformations };
      },
    );
  }

  private facet(name: keyof typeof FACET_VERSIONS, fields: object): object {
    const _schemaURL = `${SPEC}/facets/${FACET_VERSIONS[name]}/${name}.json#/$defs/${name}`;
    return { _producer: this.producer, _schemaURL, ...fields };
  }
}
