// What the rows of Databricks' system tables mean, whether they come from a warehouse or from exported files.
// Rows have the platform's column names. NULL is undefined, and times are ISO 8601 in UTC.
import { type Dataset, endKey, type Entity, type TableEnd } from '../../model/evidence';
import type { SyncWorkspace } from '../../model/sync';
import { count } from '../../model/text';
import type { Collection, Observation, SetHeading } from '../core/collection';
import { latest, type Sightings } from '../core/sightings';
import { CLIENT, isQualified, type Language, Statements, UNKNOWN_SCHEMA } from '../core/statements';
import { effectOf, hasFinished, readableText, type StatementKind, type StatementRow } from './statement-effect';

export const LINEAGE_SET: SetHeading = { source: 'databricks', label: 'Databricks lineage', origin: 'collected' };
export const HIVE = 'hive_metastore';
const DATABRICKS: Language = { dialect: 'databricks', quote: '`', hiddenViewCure: "Only a view's owner can read it." };

type Side = 'source' | 'target';
type EndColumn = 'table_full_name' | 'table_catalog' | 'table_schema' | 'table_name' | 'path' | 'type' | 'column_name';

/** Of `table_lineage` or `column_lineage`. */
export type LineageRow = Readonly<Partial<Record<`${Side}_${EndColumn}` | 'entity_type' | 'entity_id', string>>> & {
  readonly direct_access?: boolean;
};

const ENTITY_TYPES: Readonly<Record<string, string>> = {
  DASHBOARD_V3: 'dashboard',
  DBSQL_DASHBOARD: 'dashboard',
  DBSQL_QUERY: 'query',
};

export function entityOf({ entity_type: type, entity_id: id }: LineageRow): Entity {
  if (type === undefined) return CLIENT;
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

const LONGEST_STATEMENT_MS = 6 * 3_600_000;

/** Give `statements` the columns first, since they expand a `*`. Call `finish` last. */
export class LineageRows {
  /** Whether a name with no catalog is taken to be in hive_metastore, because all of the workspace's tables are. */
  readonly assumesHive: boolean;
  readonly statements: Statements;
  /** The history does not say which schema was current. It is taken to be the workspace's, if that has only one. */
  private readonly schema: string;
  private readonly locations = new Map<string, TableEnd>();
  private readonly byPath: Observation[] = [];
  /** When a parsed statement last began to re-create each table outside hive_metastore. */
  private readonly madeFromHive = new Map<string, string>();
  private readonly unread = { redacted: 0, unqualified: 0, statements: 0, targets: 0 };

  constructor(
    private readonly collection: Collection,
    workspace: SyncWorkspace,
  ) {
    this.statements = new Statements(collection, workspace, DATABRICKS);
    this.assumesHive = workspace.tables.length > 0 && workspace.tables.every(isInHive);
    const [schema, other] = new Set(workspace.tables.map(({ parts }) => parts.at(-2)?.toLowerCase()));
    this.schema = schema !== undefined && other === undefined ? schema : UNKNOWN_SCHEMA;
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
  addStatement(row: StatementRow, seen: Sightings, entity: Entity): void {
    if (!this.mayTouchHive(row)) return;
    const context = this.assumesHive ? { catalog: HIVE, schema: this.schema } : {};
    const { edges, created, gaps } = this.statements.lineageOf({ sql: row.statement_text ?? '', ...context });
    if (gaps.length > 0) this.unread.statements++;
    const inHive = edges.filter(({ from, to }) => isInHive(from) || (to && isInHive(to)));
    const named = inHive.filter(({ from, to }) => isQualified(from) && (!to || isQualified(to)));
    if (named.length < inHive.length) this.unread.unqualified++;
    // Inputs that were left out would look stale.
    const made = gaps.length === 0 && named.length === inHive.length ? created.filter(isQualified) : [];
    this.statements.observeRun({ edges: named, created: made }, { seen, entity });
    for (const key of made.filter((table) => !isInHive(table)).map(endKey))
      this.madeFromHive.set(key, latest(this.madeFromHive.get(key) ?? '', seen.lastSeen));
  }

  finish(): void {
    this.statements.finish();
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

    const { redacted, unqualified, statements, targets } = this.unread;
    const warn = (number: number, noun: string, sentence: (counted: string) => string): void => {
      if (number > 0) this.collection.warn(sentence(count(number, noun)));
    };
    warn(
      redacted,
      'statement',
      (some) =>
        `The text of ${some} is redacted or empty, so ${HIVE} lineage may be missing. Account admins and the group databricks_pii_access can read it.`,
    );
    warn(unqualified, 'statement', (some) => `Names with no catalog or schema were left out of ${some} on ${HIVE}.`);
    warn(statements, 'statement', (some) => `${some} on ${HIVE} could not be analysed in full.`);
    warn(targets, 'write', (some) => `Left out ${some} whose target has neither a name nor a path.`);
  }

  /** A named table's row may give its location, by which other rows reach it. */
  private located(row: LineageRow, side: Side): Dataset | undefined {
    const dataset = datasetOf(row, side);
    const path = row[`${side}_path`];
    if (dataset?.kind === 'table' && path !== undefined) this.locations.set(endKey({ kind: 'path', path }), dataset);
    return dataset;
  }
}

function isInHive(dataset: Dataset): boolean {
  return dataset.kind === 'table' && dataset.parts.length === 3 && dataset.parts[0]?.toLowerCase() === HIVE;
}
