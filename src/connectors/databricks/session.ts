/** A signed-in connection to one Databricks workspace, for the SQL driver and the REST calls alike. */
export interface DatabricksSession {
  /** `https://host`, with any port and no path. */
  readonly origin: string;
  /** The SQL warehouse's HTTP path, if the user's settings name one. */
  readonly httpPath: string | undefined;
  /** For the `X-Databricks-Workspace-Id` header. */
  readonly workspaceId: string | undefined;
  /** A bearer token, renewed when it is about to expire. It rejects with a UserError. */
  token(): Promise<string>;
}
