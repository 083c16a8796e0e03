// Starts one Apache Spark, with its Thrift server on a loopback port, for the whole suite.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, mkdtempSync, openSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { TestProject } from 'vitest/node';

declare module 'vitest' {
  interface ProvidedContext {
    /** `systemCatalog` is the root of the FolderCatalog that Spark knows as `system`. */
    spark: { port: number; systemCatalog: string };
  }
}

const START_TIMEOUT = 300_000;

export async function setup(project: TestProject) {
  const home = sparkHome();
  const scratch = mkdtempSync(join(tmpdir(), 'lineage-lens-spark-'));
  const systemCatalog = join(scratch, 'system');
  mkdirSync(systemCatalog);
  const javac = process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'javac') : 'javac';
  const source = fileURLToPath(new URL('FolderCatalog.java', import.meta.url));
  execFileSync(javac, ['-proc:none', '-cp', join(home, 'jars', '*'), '-d', join(scratch, 'classes'), source]);

  const port = await freePort();
  const log = join(scratch, 'spark.log');
  const output = openSync(log, 'w');
  const spark = spawn(join(home, 'bin', 'spark-submit'), argumentsFor(scratch, systemCatalog, port), {
    cwd: scratch,
    env: { ...process.env, SPARK_HOME: home, SPARK_LOCAL_IP: '127.0.0.1' },
    stdio: ['ignore', output, output],
  });
  const exited = once(spark, 'exit');
  process.once('exit', () => spark.kill('SIGKILL'));
  const stop = async () => {
    spark.kill('SIGKILL');
    await exited;
    rmSync(scratch, { recursive: true, force: true });
  };

  const deadline = Date.now() + START_TIMEOUT;
  while (!(await isListening(port))) {
    if (spark.exitCode !== null || Date.now() > deadline) {
      const ending = readFileSync(log, 'utf8').slice(-4000);
      await stop();
      throw new Error(`Spark did not start:\n${ending}`);
    }
    await sleep(250);
  }
  project.provide('spark', { port, systemCatalog });
  return stop;
}

function argumentsFor(scratch: string, systemCatalog: string, port: number) {
  const spark = {
    'spark.master': 'local[1]',
    'spark.driver.memory': '1500m',
    'spark.driver.extraClassPath': join(scratch, 'classes'),
    // The run is too short for the optimising compiler to pay.
    'spark.driver.extraJavaOptions': '-XX:TieredStopAtLevel=1 -XX:+UseSerialGC',
    'spark.local.dir': scratch,
    'spark.log.level': 'WARN',
    'spark.ui.enabled': false,
    'spark.sql.adaptive.enabled': false,
    'spark.sql.shuffle.partitions': 1,
    'spark.sql.catalogImplementation': 'in-memory',
    // Not UTC, so that a query that depends on the zone shows.
    'spark.sql.session.timeZone': 'Pacific/Auckland',
    'spark.sql.catalog.system': 'FolderCatalog',
    'spark.sql.catalog.system.root': systemCatalog,
  };
  // Only the binary transport keeps to the host that it is given.
  const hive = {
    'hive.server2.transport.mode': 'binary',
    'hive.server2.thrift.bind.host': '127.0.0.1',
    'hive.server2.thrift.port': port,
    'hive.server2.authentication': 'NOSASL',
    'hive.server2.enable.doAs': false,
    'hive.server2.long.polling.timeout': '500ms',
    'hive.exec.scratchdir': join(scratch, 'hive'),
    'javax.jdo.option.ConnectionURL': 'jdbc:derby:memory:metastore;create=true',
  };
  const flags = (flag: string, settings: object) =>
    Object.entries(settings).flatMap(([key, value]) => [flag, `${key}=${value}`]);
  const main = ['--class', 'org.apache.spark.sql.hive.thriftserver.HiveThriftServer2', 'spark-internal'];
  return [...flags('--conf', spark), ...main, ...flags('--hiveconf', hive)];
}

/** SPARK_HOME, or else the pyspark that .ci/run installs. */
function sparkHome() {
  if (process.env.SPARK_HOME) return process.env.SPARK_HOME;
  const prefix = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lineage-lens', 'pyspark');
  const home = (existsSync(prefix) ? readdirSync(join(prefix, 'lib')) : [])
    .map((python) => join(prefix, 'lib', python, 'site-packages', 'pyspark'))
    .findLast((path) => existsSync(path));
  if (home) return home;
  throw new Error(
    `Spark was not found. Set SPARK_HOME, or run: micromamba create -p ${prefix} -c conda-forge pyspark=4.1`,
  );
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

async function isListening(port: number) {
  const socket = connect(port, '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
