// What Purview's qualified names stand for. An asset's id is its qualified name, in lower case.
import type { TableEnd } from '../../../model/evidence';
import { data, type DataAsset, outside, table } from '../catalog';
import { datastoreAt } from '../datastores';

const LABEL = /^(databases|dbs|catalogs|schemas|tables|views|materialized_?views)$/i;

/**
 * Reads `mssql://host/db/schema/table`, `snowflake://host/databases/DB/schemas/S/tables/T` and Hive's
 * `db.table@cluster`. Undefined for any other form, and for a web address.
 */
export function tableNamed(qualifiedName: string): DataAsset<TableEnd> | undefined {
  const id = qualifiedName.toLowerCase();
  const [, scheme, server, path] = /^(?!http)(\w+):\/\/(?:servers\/)?([^/]+)\/(.+)$/i.exec(qualifiedName) ?? [];
  if (!scheme || !server || !path) {
    const [, name, cluster] = /^([^/@]+\.[^/@]+)@(.+)$/.exec(qualifiedName) ?? [];
    return name ? table(id, `hive://${cluster}`, name.split('.')) : undefined;
  }
  const segments = path.split('/').filter(Boolean);
  const isLabelled = segments.length % 2 === 0 && segments.every((part, index) => index % 2 === 1 || LABEL.test(part));
  const parts = isLabelled ? segments.filter((_, index) => index % 2 === 1) : segments;
  // SQL Server on premises has its instance before the database.
  const instance = parts.slice(0, -3);
  return table(id, [datastoreAt(scheme, server), ...instance].join('/'), parts.slice(-3));
}

export function otherAsset(typeName: string, qualifiedName: string, name: string): DataAsset {
  const id = qualifiedName.toLowerCase();
  const [, host, container, rest = ''] =
    /^https:\/\/([^/]+\.dfs\.core\.windows\.net)\/([^/]+)(.*)$/.exec(qualifiedName) ?? [];
  if (host) return data(id, { kind: 'path', path: `abfss://${container}@${host}${rest}` });
  if (/^(s3|gs|abfss|hdfs):\/\//.test(qualifiedName)) return data(id, { kind: 'path', path: qualifiedName });
  return outside(id, typeName, name);
}
