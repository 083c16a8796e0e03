const PLATFORMS = new Map([
  ['postgresql', 'postgres'],
  ['sqlserver', 'mssql'],
]);
const PORTS = new Map([
  ['postgres', '5432'],
  ['mysql', '3306'],
  ['mssql', '1433'],
  ['oracle', '1521'],
  ['redshift', '5439'],
]);

/** The OpenLineage namespace of a server, given as `host` or `host:port`. */
export function datastoreAt(scheme: string, server: string): string {
  const platform = PLATFORMS.get(scheme.toLowerCase()) ?? scheme.toLowerCase();
  const [host = '', port = PORTS.get(platform)] = server.toLowerCase().split(':');
  if (platform === 'bigquery') return platform;
  if (platform === 'snowflake') return `snowflake://${host.replace(/\.snowflakecomputing\.com$/, '')}`;
  if (/\.(azuredatabricks\.net|databricks\.com)$/.test(host)) return `unitycatalog://${host}`;
  return `${platform}://${host}${port ? `:${port}` : ''}`;
}
