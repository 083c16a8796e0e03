// Rows in the shapes of Oracle's dictionary views, and a sync of them that needs no process.
import type { Connector } from '../../../src/connectors/core/connector';
import { runSync } from '../../../src/connectors/core/run';
import type { Config } from '../../../src/model/config';
import type { EvidenceSet } from '../../../src/model/evidence';
import { LineageService } from '../../../src/service/lineage-service';
import { folderWith } from '../../host/temporary-folder';
import { jsonl } from '../../cli/sync/fixture';

export type Rows = Record<string, Record<string, string | number | null>[]>;

export const CODE = 'SELECT id, amount FROM sales.orders';

export function columns(...tables: string[]) {
  return tables.flatMap((table) => {
    const [owner, table_name, ...names] = table.split(/[.(), ]+/).filter(Boolean);
    return names.map((column_name, at) => ({ owner, table_name, column_name, column_id: at + 1, data_type: 'NUMBER' }));
  });
}

export function view(name: string, text: string) {
  const [owner, view_name] = name.split('.');
  return { owner, view_name, text, text_length: text.length };
}

export function synonym(name: string, target: string, db_link: string | null = null) {
  const [owner, synonym_name, table_owner, table_name] = `${name}.${target}`.split('.');
  return { owner, synonym_name, table_owner, table_name, db_link };
}

export function source(unit: string, type: string, text: string) {
  const [owner, name] = unit.split('.');
  return text.split(/(?<=\n)/).map((line, at) => ({ owner, name, type, line: at + 1, text: line }));
}

export function dependency(unit: string, type: string, table: string, referenced_type = 'TABLE') {
  const [owner, name, referenced_owner, referenced_name] = `${unit}.${table}`.split('.');
  return { owner, name, type, referenced_owner, referenced_name, referenced_type };
}

export function cursor(sql_fulltext: string, more = {}) {
  return {
    inst_id: 1,
    child_number: 0,
    parsing_schema_name: 'SALES',
    executions: 5,
    first_load_time: '2026-03-01/06:00:00',
    last_active_time: '2026-03-02 06:00:00',
    sql_fulltext,
    ...more,
  };
}

export function exportOf(rows: Rows) {
  return Object.fromEntries(Object.entries(rows).map(([name, all]) => [`${name}.jsonl`, jsonl(...all)]));
}

export interface Setting {
  code?: string;
  config?: Config;
  previous?: EvidenceSet;
  catalogs?: string[];
  signal?: AbortSignal;
}

export async function syncWith(connector: Connector, rows: Rows | undefined, setting: Setting = {}) {
  const { code = CODE, config, previous, catalogs = [], signal = new AbortController().signal } = setting;
  const service = new LineageService({ dialect: 'oracle', ...config });
  service.setFile('code.sql', code);
  const [{ set }] = await runSync(connector, {
    options: { from: rows && folderWith(exportOf(rows)), days: 90, catalogs },
    env: {},
    signal,
    now: '2026-04-01T00:00:00.000Z',
    progress: () => undefined,
    workspace: (noted) => service.forSync(catalogs, noted),
    open: async () => ({ previous, save: async () => undefined, close: async () => undefined }),
  });
  const spell = (end, column) =>
    [end.parts?.join('.') ?? `${end.type} ${end.id}`.trim(), column].filter(Boolean).join('.');
  const lines = (edges) =>
    edges
      .map(({ from, to, fromColumn, toColumn, runs }) =>
        `${spell(from, fromColumn)} > ${spell(to, toColumn)}${runs ? ` ×${runs.count}` : ''}`.toLowerCase(),
      )
      .sort();
  return {
    set,
    tables: lines(set.edges.filter(({ fromColumn }) => !fromColumn)),
    values: lines(set.edges.filter(({ toColumn }) => toColumn)),
    warnings: set.lastSync.warnings.join('\n'),
  };
}
