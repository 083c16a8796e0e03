import type { Connector } from './core/connector';

/** Each is a bundle of its own, and is loaded only when it is used. */
export const CONNECTORS = {
  databricks: async () => (await import('./databricks')).syncDatabricks,
  snowflake: async () => (await import('./snowflake')).syncSnowflake,
  bigquery: async () => (await import('./bigquery')).syncBigQuery,
  oracle: async () => (await import('./oracle')).syncOracle,
  postgres: async () => (await import('./postgres/sync')).syncPostgres,
  datahub: async () => (await import('./catalogs')).syncDataHub,
  atlan: async () => (await import('./catalogs')).syncAtlan,
  alation: async () => (await import('./catalogs')).syncAlation,
  collibra: async () => (await import('./catalogs')).syncCollibra,
  purview: async () => (await import('./catalogs')).syncPurview,
  openlineage: async () => (await import('./openlineage')).syncOpenLineage,
} satisfies Record<string, () => Promise<Connector>>;

export type SourceName = keyof typeof CONNECTORS;
