// The places outside ClickHouse that engines, table functions and dictionaries read. No secret goes into a name.
import type { Expression } from '../../ast';
import { words } from '../../dialects/dialect';
import { withoutSecrets } from '../common/addresses';
import { stringOf } from '../common/nodes';

/** Their first argument is a path or a URL. */
const FILES = /^(?:s3|gcs|oss|cosn|url|file|hdfs|iceberg|deltalake|hudi|paimon|azure)/;

/** Their first three arguments are a server, a database and a table. */
const SERVERS = new Set(words('mysql postgresql materializedpostgresql mongodb hive'));

/** Their first argument says how to connect, in a string that may hold a password. */
const BRIDGES = new Set(words('jdbc odbc'));

/** The setting that names what each queue reads. */
const QUEUES = new Map([
  ['kafka', 'kafka_topic_list'],
  ['rabbitmq', 'rabbitmq_exchange_name'],
  ['nats', 'nats_subjects'],
]);

export function holdsFiles(kind: string): boolean {
  return FILES.test(kind);
}

/** `kind` is the key of the engine's or function's name. */
export function isOutside(kind: string): boolean {
  return (
    holdsFiles(kind) ||
    SERVERS.has(kind) ||
    BRIDGES.has(kind) ||
    QUEUES.has(kind) ||
    kind === 'sqlite' ||
    kind === 'redis'
  );
}

/** Nothing if the place is only known at run time. */
export function placeOf(
  kind: string,
  all: readonly Expression[],
  settings: ReadonlyMap<string, Expression> = new Map(),
): string | undefined {
  const args = kind.endsWith('cluster') ? all.slice(1) : all;
  const options = new Map([...settings, ...args.flatMap(namedArgument)]);
  const [first] = args;
  const option = (...keys: string[]): string | undefined => keys.map((key) => wordOf(options.get(key))).find(Boolean);
  const at = (index: number): string | undefined => wordOf(args[index]);

  const topic = QUEUES.get(kind);
  if (topic) return named(kind, [option(topic) ?? (first?.kind === 'name' ? at(0) : at(1))]);
  // A bare name is a named collection, which the other arguments override.
  if (first?.kind === 'name') {
    const url = option('url');
    const within = [option('database', 'db'), option('schema'), option('table', 'collection', 'filename')];
    return url ? withoutSecrets(url) : named(kind, [at(0), ...within.filter(Boolean)]);
  }
  const address = stringOf(first);
  if (address === undefined) return undefined;
  if (kind.startsWith('azure')) return named('azure', [at(1), at(2)]);
  if (holdsFiles(kind)) return withoutSecrets(address);
  if (BRIDGES.has(kind)) return named(kind, args.slice(1, 3).map(tableWord));
  if (kind === 'redis') return named(kind, [withoutSecrets(address)]);
  if (kind === 'sqlite' || address.includes('://')) return named(kind, [withoutSecrets(address), at(1)]);
  const schema = kind === 'postgresql' && at(5) ? [at(5)] : [];
  return named(kind, [withoutSecrets(address), at(1), ...schema, tableWord(args[2])]);
}

export function named(kind: string, parts: readonly (string | undefined)[]): string | undefined {
  return parts.includes(undefined) ? undefined : `${kind}:${parts.join('/')}`;
}

/** `key = value`. */
export function namedArgument(arg: Expression): [string, Expression][] {
  const [key, value] = arg.kind === 'operation' && arg.operator === '=' ? arg.operands : [];
  return key?.kind === 'name' && value ? [[key.parts.map((part) => part.key).join('.'), value]] : [];
}

export function wordOf(value: Expression | undefined): string | undefined {
  return value?.kind === 'name' ? value.parts.map(({ text }) => text).join('.') : stringOf(value);
}

/** A query may stand in place of a table, and is no name. */
function tableWord(value: Expression | undefined): string | undefined {
  const word = wordOf(value);
  return word !== undefined && /^\s*(?:SELECT|WITH)\s/i.test(word) ? undefined : word;
}
