// Stands between the unmodified Databricks driver and Spark. The two speak dialects of one Thrift service, and this
// mends only their differences: Spark runs every statement.
import { EventEmitter, once } from 'node:events';
import { createRequire } from 'node:module';
import { inject } from 'vitest';
import { sendJson, startHost } from '../../connectors/databricks/workspace-host';

const require = createRequire(import.meta.url);
const thrift = require('thrift');
const { DBSQLClient, thrift: generated } = require('@databricks/sql');
const { TCLIService, TCLIService_types: types } = generated;

const PATH = '/sql/1.0/warehouses/spark';
const TOKEN = 'dapi-for-spark';
/** What the driver calls to run a statement. */
const CALLS =
  'OpenSession CloseSession ExecuteStatement GetOperationStatus GetResultSetMetadata FetchResults CancelOperation CloseOperation';

export interface Statement {
  sql: string;
  parameters: Record<string, string>;
  /** How many times its rows were fetched, and how many came. */
  fetches: number;
  rows: number;
}

export type Gateway = Awaited<ReturnType<typeof startGateway>>;

export async function startGateway() {
  // Spark ends a session with the connection that opened it, so all calls share one, and take turns.
  const connection = thrift.createConnection('127.0.0.1', inject('spark').port, {});
  await once(connection, 'connect');
  const spark = thrift.createClient(TCLIService, connection);
  let turn: Promise<unknown> = Promise.resolve();

  const watch = {
    statements: [] as Statement[],
    /** The paths of the requests that were not for the warehouse. */
    otherPaths: [] as string[],
    /** Emits each call's name, with Spark's reply. */
    calls: new EventEmitter(),
    /** A test may have Spark run something else. */
    substitute: (sql: string) => sql,
    /** A test may have a call to the warehouse answered with an HTTP status. */
    refusal: (): number | undefined => undefined,
    /** What the REST API answers, by path. Any other has an empty object. */
    rest: {} as Record<string, unknown>,
  };

  const forward = (call: string) => async (request) => {
    if (call === 'OpenSession') request.client_protocol = types.TProtocolVersion.HIVE_CLI_SERVICE_PROTOCOL_V10;
    if (call === 'ExecuteStatement') {
      const named = (request.parameters ?? []).map(({ name, value }) => [name, value?.stringValue]);
      watch.statements.push({ sql: request.statement, parameters: Object.fromEntries(named), fetches: 0, rows: 0 });
      request.statement = forSpark(watch.substitute(request.statement), request.parameters ?? []);
    }
    const reply = await (turn = turn.catch(() => undefined).then(() => spark[call](request)));
    forDriver(call, reply);
    if (call === 'FetchResults') countRows(watch.statements.at(-1), reply);
    watch.calls.emit(call, reply);
    return reply;
  };
  const processor = new TCLIService.Processor(
    Object.fromEntries(CALLS.split(' ').map((call) => [call, forward(call)])),
  );

  const host = await startHost(({ url = '', headers }, body, response) => {
    const [path] = url.split('?');
    if (headers.authorization !== `Bearer ${TOKEN}`) return response.writeHead(401).end();
    if (path !== PATH) {
      watch.otherPaths.push(path);
      return sendJson(response, watch.rest[path] ?? {});
    }
    const refusal = watch.refusal();
    if (refusal) return response.writeHead(refusal, { 'retry-after': '0' }).end();
    const output = new thrift.TBinaryProtocol(new thrift.TBufferedTransport(undefined, (bytes) => response.end(bytes)));
    return thrift.TBufferedTransport.receiver((input) => processor.process(new thrift.TBinaryProtocol(input), output))(
      body,
    );
  });

  return Object.assign(watch, {
    /** Signs the command in. */
    env: { ...host.env, DATABRICKS_HOST: host.origin, DATABRICKS_TOKEN: TOKEN, DATABRICKS_WAREHOUSE_ID: 'spark' },

    /** Runs statements in one session, and gives the rows of the last. */
    async sql(...statements: string[]) {
      const client = new DBSQLClient({ logger: { log() {} } });
      const address = { host: '127.0.0.1', port: host.port, path: PATH, customCaCert: host.cert };
      await client.connect({ ...address, token: TOKEN, telemetryEnabled: false });
      try {
        const session = await client.openSession();
        let rows: Record<string, unknown>[] = [];
        for (const statement of statements) rows = await (await session.executeStatement(statement)).fetchAll();
        return rows;
      } catch (error) {
        throw new Error(error.response?.errorMessage.split('\n\tat ')[0] ?? error.message, { cause: error });
      } finally {
        await client.close();
      }
    },

    close() {
      host.close();
      connection.destroy();
    },
  });
}

/** Spark's Thrift service has no parameters, but its SQL does. Its own catalog plays hive_metastore. */
function forSpark(sql: string, parameters) {
  if (parameters.length === 0) return sql.replace(/SET CATALOG hive_metastore$/, 'SET CATALOG spark_catalog');
  const values = parameters.map(
    ({ name, type, value }) => `CAST(${literal(value?.stringValue)} AS ${type}) AS \`${name}\``,
  );
  return `EXECUTE IMMEDIATE ${literal(sql)} USING ${values.join(', ')}`;
}

function literal(text: string | undefined) {
  return text === undefined ? 'NULL' : `'${text.replaceAll('\\', '\\\\').replaceAll("'", "\\'")}'`;
}

function forDriver(call: string, reply) {
  // The driver sends no parameters to a server that reports less.
  if (call === 'OpenSession') reply.serverProtocolVersion = types.TProtocolVersion.SPARK_CLI_SERVICE_PROTOCOL_V8;
  if (call !== 'GetResultSetMetadata') return;
  reply.resultFormat = types.TSparkRowSetType.COLUMN_BASED_SET;
  // Spark counts columns from 0, and the driver from 1.
  for (const column of reply.schema?.columns ?? []) column.position++;
}

function countRows(statement: Statement, reply) {
  statement.fetches++;
  statement.rows += reply.results?.columns?.[0]?.stringVal?.values.length ?? 0;
}
