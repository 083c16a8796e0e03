// How an object of an outside system is written as external metadata, and read back as the same object.
import { createHash } from 'node:crypto';
import { endKey, type OutsideEnd } from '../../../model/evidence';

export interface Metadata {
  readonly name: string;
  readonly system_type?: string | null;
  readonly entity_type?: string | null;
  readonly description?: string | null;
  readonly columns?: readonly string[] | null;
  readonly properties?: Readonly<Record<string, string>> | null;
}

/** Unity Catalog's system types, each with the name that people use. */
const SYSTEMS = new Map([
  ['AMAZON_REDSHIFT', 'Redshift'],
  ['AZURE_SYNAPSE', 'Synapse'],
  ['CONFLUENT', 'Confluent'],
  ['DATABRICKS', 'Databricks'],
  ['GOOGLE_BIGQUERY', 'BigQuery'],
  ['KAFKA', 'Kafka'],
  ['LOOKER', 'Looker'],
  ['MICROSOFT_FABRIC', 'Fabric'],
  ['MICROSOFT_SQL_SERVER', 'SQL Server'],
  ['MONGODB', 'MongoDB'],
  ['MYSQL', 'MySQL'],
  ['ORACLE', 'Oracle'],
  ['OTHER', 'Other'],
  ['POSTGRESQL', 'PostgreSQL'],
  ['POWER_BI', 'Power BI'],
  ['SALESFORCE', 'Salesforce'],
  ['SAP', 'SAP'],
  ['SERVICENOW', 'ServiceNow'],
  ['SNOWFLAKE', 'Snowflake'],
  ['STREAM_NATIVE', 'StreamNative'],
  ['TABLEAU', 'Tableau'],
  ['TERADATA', 'Teradata'],
  ['WORKDAY', 'Workday'],
]);
const REPORTING_SYSTEMS = new Set(['LOOKER', 'POWER_BI', 'TABLEAU']);

/** A name in Unity Catalog has at most 255 characters, in lower case, and no dot, space or slash. */
const MAX_STEM = 240;

export function systemTypeOf(system: string): string {
  const bare = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');
  return [...SYSTEMS].find((names) => names.map(bare).includes(bare(system)))?.[0] ?? 'OTHER';
}

export function outsideEndOf({ name, system_type, properties }: Metadata): OutsideEnd {
  const type = system_type ?? 'OTHER';
  return {
    kind: 'outside',
    system: properties?.lineage_lens_system ?? SYSTEMS.get(type) ?? type,
    name: properties?.lineage_lens_name ?? name,
  };
}

/** The properties keep the user's own spelling, which the name cannot. `taken` holds names in lower case. */
export function newMetadata(end: OutsideEnd, taken: Pick<ReadonlySet<string>, 'has'>): Metadata {
  const words = `${end.system} ${end.name}`.toLowerCase().match(/[a-z0-9]+/g) ?? ['object'];
  const stem = words.join('_').slice(0, MAX_STEM);
  const digest = createHash('sha256').update(endKey(end)).digest('hex').slice(0, 8);
  const system_type = systemTypeOf(end.system);
  return {
    name: taken.has(stem) ? `${stem}_${digest}` : stem,
    system_type,
    entity_type: REPORTING_SYSTEMS.has(system_type) ? 'Report' : 'Dataset',
    description: `${end.name} in ${end.system}`,
    properties: { lineage_lens_system: end.system, lineage_lens_name: end.name },
  };
}
