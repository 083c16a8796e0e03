// What the rows of Databricks' system tables mean, whether they come from a warehouse or from exported files.
// Rows have the platform's column names. NULL is undefined, and times are ISO 8601 in UTC.
import { createHash } from 'node:crypto';
import { getOrAdd } from '../../model/collections';
import { type Dataset, endKey, type Entity, type RecordedColumn, type TableEnd } from '../../model/evidence';
import type { SqlLineage, SyncWorkspace } from '../../model/sync';
import { count } from '../../model/text';
import { type Collection, latest, type Observation, type SetHeading, type Sightings } from '../core/collection';
import { effectOf, hasFinished, readableText, type StatementKind, type StatementRow } from './statement-effect';

export const LINEAGE_SET: SetHeading = { source: 'databricks', label: 'Databricks lineage', origin: 'collected' };
export const HIVE = 'hive_metastore';

type Side = 'source' | 'target';
type EndColumn = 'table_full_name' | 'table_catalog' | 'table_schema' | 'table_name' | 'path' | 'type' | 'column_name';

/** Of `table_lineage` or `column_lineage`. */
export type LineageRow = Readonly<Partial<Record<`${Side}_${EndColumn}` | 'entity_type' | 'entity_id', string>>> & {
  readonly direct_access?: boolean;
};

type TableRow = Readonly<Record<'table_catalog' | 'table_schema' | 'table_name', string>>;

export interface ColumnRow extends TableRow {
  readonly column_name: string;
  readonly ordinal_position: number;
  readonly full_data_type?: string;
}

export interface ViewRow extends TableRow {
  /** The query, or the whole statement as `SHOW CREATE TABLE` gives it. */
  readonly view_definition?: string;
}

const ENTITY_TYPES: Readonly<Record<string, string>> = {
  DASHBOARD_V3: 'dashboard',
  DBSQL_DASHBOARD: 'dashboard',
  DBSQL_QUERY: 'query',
};

export function entityOf({ entity_type: type, entity_id: id }: LineageRow): Entity {
  if (type === undefined) return { kind: 'entity', type: 'client', id: '' };
  const spoken = ENTITY_TYPES[type.toUpperCase()] ?? type.toLowerCase().replaceAll('_', ' ');
  return { kind: 'entity', type: spoken, id: id ?? '' };
}

export function datasetOf(row: LineageRow, side: Side): Dataset | undefined {
  const parts = [row[`${side}_table_catalog`], row[`${side}_table_schema`], row[`${side}_table_name`]];
  if (parts.every((part) => part !== undefined)) return { kind: 'table', parts };
  const name = row[`${side}_table_full_name`];
  if (name !== undefined) return { kind: 'table', parts: splitName(name) };
  const path = row[`${side}_path`];
  return path === undefined ? undefined : { kind: 'path', path };
}

function splitName(name: string): string[] {
  if (!name.includes('`')) return name.split('.');
  return [...name.matchAll(/`((?:[^`]|``)*)`|[^.]+/g)].map(([bare, quoted]) => quoted?.replaceAll('``', '`') ?? bare);
}

/** A history repeats its statements, so the lineage of this many is remembered. */
const REMEMBERED_STATEMENTS = 2000;
const LONGEST_STATEMENT_MS = 6 * 3_600_000;

/** Give it columns before views and statements, whose `*` they expand. Call `finish` last. */
export class LineageRows {
  /** Whether a name with no catalog is taken to be in hive_metastore, because all of the workspace's tables are. */
  readonly assumesHive: boolean;
  private readonly columns = new Map<string, { table: TableEnd; list: [number, RecordedColumn][] }>();
  private readonly locations = new Map<string, TableEnd>();
  private readonly byPath: Observation[] = [];
  /** When a parsed statement last began to re-create each table outside hive_metastore. */
  private readonly madeFromHive = new Map<string, string>();
  private readonly analysed = new Map<string, SqlLineage>();
  private readonly unread = { redacted: 0, unqualified: 0, statements: 0, views: 0, hiddenViews: 0, targets: 0 };

  constructor(
    private readonly collection: Collection,
    private readonly workspace: SyncWorkspace,
  ) {
    this.assumesHive = workspace.tables.length > 0 && workspace.tables.every(isInHive);
  }

  /** `seen` counts distinct events. Rows for one edge are added up, so they must be of different events. */
  addLineage(row: LineageRow, seen: Sightings): void {
    const from = this.located(row, 'source');
    const target = this.located(row, 'target');
    // The source was reached through a view, which has edges of its own.
    if (!from || row.direct_access === false) return;
    if (!target && row.target_type !== undefined) {
      this.unread.targets++;
      return;
    }
    const entity = entityOf(row);
    const observation: Observation = {
      from,
      to: target ?? entity,
      fromColumn: row.source_column_name,
      toColumn: target && row.source_column_name !== undefined ? row.target_column_name : undefined,
      basis: 'recorded',
      seen,
      by: target && entity.type !== 'client' ? [entity] : undefined,
    };
    if (from.kind === 'path' || target?.kind === 'path') this.byPath.push(observation);
    else this.collection.observe(observation);
  }

  /**
   * For freshness: a statement of this kind wrote the row's target. `kind` is `unknown` where the history lacks it.
   * `at` is the time of the statement's earliest lineage, in either table. Only the last of each kind matters.
   */
  addWrite(row: LineageRow, kind: StatementKind, at: string): void {
    const table = datasetOf(row, 'target');
    if (table?.kind !== 'table') return;
    const source = datasetOf(row, 'source');
    const effect = effectOf(kind, source !== undefined);
    if (effect === 'resets') this.collection.noteTable({ table, recreatedAt: at });
    else if (effect === 'unknown' && source && endKey(source) !== endKey(table))
      this.collection.noteTable({ table, lastUntypedWrite: at });
  }

  /** It notes a statement whose text cannot be read. */
  mayTouchHive(row: StatementRow): boolean {
    if (!hasFinished(row.execution_status)) return false;
    const sql = readableText(row.statement_text);
    if (sql === undefined) this.unread.redacted++;
    return sql !== undefined && (this.assumesHive || /hive_metastore/i.test(sql));
  }

  /** Parses a statement that may touch hive_metastore, for which no lineage is recorded. It ignores any other. */
  addStatement(row: StatementRow, seen: Sightings, entity: Entity = entityOf({})): void {
    if (!this.mayTouchHive(row)) return;
    const sql = row.statement_text ?? '';
    if (this.analysed.size >= REMEMBERED_STATEMENTS) this.analysed.clear();
    const { edges, created, gaps } = getOrAdd(this.analysed, digest(sql), () =>
      this.analyse(sql, this.assumesHive ? HIVE : undefined),
    );
    if (gaps.length > 0) this.unread.statements++;
    const inHive = edges.filter(({ from, to }) => isInHive(from) || (to && isInHive(to)));
    const named = inHive.filter(({ from, to }) => isQualified(from) && (!to || isQualified(to)));
    if (named.length < inHive.length) this.unread.unqualified++;
    for (const { to, ...edge } of named) {
      const by = to && entity.type !== 'client' ? [entity] : undefined;
      this.collection.observe({ ...edge, to: to ?? entity, basis: 'history', seen, by });
    }
    for (const table of created.filter(isQualified)) {
      this.collection.noteTable({ table, recreatedAt: seen.lastSeen });
      if (!isInHive(table))
        this.madeFromHive.set(endKey(table), latest(this.madeFromHive.get(endKey(table)) ?? '', seen.lastSeen));
    }
  }

  addColumn(row: ColumnRow): void {
    const table = tableOf(row);
    if (!this.workspace.wants(table)) return;
    const { list } = getOrAdd(this.columns, endKey(table), () => ({ table, list: [] }));
    list.push([row.ordinal_position, { name: row.column_name, type: row.full_data_type }]);
  }

  /** Forgets the columns given so far, when some may be missing. */
  discardColumns(): void {
    this.columns.clear();
  }

  addView(row: ViewRow): void {
    const table = tableOf(row);
    const text = readableText(row.view_definition);
    if (text === undefined) {
      if (this.workspace.wants(table)) this.unread.hiddenViews++;
      return;
    }
    const { edges, gaps } = this.analyseView(row, text);
    if (![table, ...edges.map(({ from }) => from)].some((end) => this.workspace.wants(end))) return;
    if (gaps.length > 0) this.unread.views++;
    const version = digest(text);
    // A definition that was read only in part must not make the rest of the earlier one stale.
    if (gaps.length === 0) this.collection.noteTable({ table, version });
    for (const edge of edges)
      this.collection.observe({ ...edge, to: table, basis: 'definition', version: gaps.length ? undefined : version });
  }

  finish(): void {
    this.noteColumns();
    // Such a statement's recorded lineage comes after its start, and must not make its own parsed edges stale.
    for (const [key, began] of this.madeFromHive) {
      const facts = this.collection.tables.get(key);
      if (facts && Date.parse(facts.recreatedAt ?? began) - Date.parse(began) < LONGEST_STATEMENT_MS)
        this.collection.tables.set(key, { ...facts, recreatedAt: began });
    }
    for (const { from, to, ...rest } of this.byPath.splice(0))
      this.collection.observe({
        ...rest,
        from: this.locations.get(endKey(from)) ?? from,
        to: this.locations.get(endKey(to)) ?? to,
      });

    const { redacted, unqualified, statements, views, hiddenViews, targets } = this.unread;
    const warn = (number: number, noun: string, sentence: (counted: string) => string): void => {
      if (number > 0) this.collection.warn(sentence(count(number, noun)));
    };
    warn(
      redacted,
      'statement',
      (some) =>
        `The text of ${some} is redacted or empty, so ${HIVE} lineage may be missing. Account admins and the group databricks_pii_access can read it.`,
    );
    warn(unqualified, 'statement', (some) => `Names with no catalog were left out of ${some} on ${HIVE}.`);
    warn(statements, 'statement', (some) => `${some} on ${HIVE} could not be analysed in full.`);
    warn(views, 'view definition', (some) => `${some} could not be analysed in full.`);
    warn(hiddenViews, 'view', (some) => `The definition of ${some} is hidden. Only a view's owner can read it.`);
    warn(targets, 'write', (some) => `Left out ${some} whose target has neither a name nor a path.`);
  }

  /** A named table's row may give its location, by which other rows reach it. */
  private located(row: LineageRow, side: Side): Dataset | undefined {
    const dataset = datasetOf(row, side);
    const path = row[`${side}_path`];
    if (dataset?.kind === 'table' && path !== undefined) this.locations.set(endKey({ kind: 'path', path }), dataset);
    return dataset;
  }

  private noteColumns(): void {
    for (const { table, list } of this.columns.values()) {
      const byName = new Map(list.sort(([a], [b]) => a - b).map(([, column]) => [column.name.toLowerCase(), column]));
      this.collection.noteTable({ table, columns: [...byName.values()] });
    }
    this.columns.clear();
  }

  private analyse(sql: string, catalog?: string, schema?: string): SqlLineage {
    this.noteColumns();
    return this.workspace.analyse({ sql, dialect: 'databricks', catalog, schema });
  }

  private analyseView(row: ViewRow, text: string): SqlLineage {
    const analyse = (sql: string): SqlLineage => this.analyse(sql, row.table_catalog, row.table_schema);
    if (/^\s*CREATE\b/i.test(text)) return analyse(text);
    const table = tableOf(row);
    const create = `CREATE VIEW ${table.parts.map(quoted).join('.')}`;
    const plain = analyse(`${create} AS\n${text}`);
    // The stored query lacks the view's own column list, which may rename its outputs.
    const names = this.collection.tables.get(endKey(table))?.columns?.map(({ name }) => name.toLowerCase());
    const isRenamed = names && plain.edges.some(({ toColumn }) => toColumn && !names.includes(toColumn.toLowerCase()));
    return isRenamed ? analyse(`${create} (${names.map(quoted).join(', ')}) AS\n${text}`) : plain;
  }
}

function tableOf(row: TableRow): TableEnd {
  return { kind: 'table', parts: [row.table_catalog, row.table_schema, row.table_name] };
}

function isQualified(dataset: Dataset): boolean {
  return dataset.kind !== 'table' || dataset.parts.length === 3;
}

function isInHive(dataset: Dataset): boolean {
  return dataset.kind === 'table' && isQualified(dataset) && dataset.parts[0]?.toLowerCase() === HIVE;
}

function quoted(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}

function digest(text: string): string {
  return createHash('sha256').update(text.replaceAll('\r\n', '\n').trim()).digest('hex').slice(0, 16);
}
