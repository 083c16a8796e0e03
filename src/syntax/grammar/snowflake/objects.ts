// CREATE, ALTER and DROP, by the kind of object.
import type { StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import type { Heading } from '../create';
import { passOver, requireMore } from '../ignored';
import { acceptPhrase } from '../lists';
import { objectName } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { alterTable } from './alter';
import { alterTask, createFunction, createProcedure, createRunner } from './routines';
import { tableDefinition } from './tables';

const MODIFIERS = new Set(
  words(`LOCAL GLOBAL TEMP TEMPORARY VOLATILE TRANSIENT SECURE RECURSIVE MATERIALIZED DYNAMIC ICEBERG HYBRID INTERACTIVE
  EXTERNAL EVENT AGGREGATE`),
);

/** Objects that hold no columns, so that making, changing or dropping one has no bearing on lineage. */
const OTHER_OBJECTS = [
  ...phrases(`
    ACCOUNT, MANAGED ACCOUNT, ORGANIZATION, AGENT, ALERT, APPLICATION, COMPUTE POOL, CONNECTION, CONTACT,
    CORTEX SEARCH SERVICE, DATABASE, DATASET, DBT PROJECT, DCM PROJECT, FAILOVER GROUP, REPLICATION GROUP, FILE FORMAT,
    FUNCTION, GIT REPOSITORY, IMAGE REPOSITORY, INDEX, INTEGRATION, LISTING, MCP SERVER, MODEL, NETWORK RULE, NOTEBOOK,
    PIPE, PROCEDURE, RESOURCE MONITOR, ROLE, SCHEMA, SECRET, SEQUENCE, SERVICE, SESSION, SHARE, SNAPSHOT, STAGE, STREAM,
    STREAMLIT, TAG, TASK, USER, VOLUME, WAREHOUSE`),
  ...words('ACCESS API CATALOG NOTIFICATION SECURITY STORAGE').map((kind) => `${kind} INTEGRATION`),
  ...phrases(`
    AGGREGATION, AUTHENTICATION, JOIN, MASKING, NETWORK, PACKAGES, PASSWORD, PRIVACY, PROJECTION, ROW ACCESS,
    STORAGE LIFECYCLE`).map((kind) => `${kind} POLICY`),
].map(words);

function modifiers(p: Parser): ReadonlySet<string> {
  const found = new Set<string>();
  while (p.atAny(MODIFIERS)) {
    found.add(p.token.tag);
    p.advance();
    if (!p.acceptAll('READ', 'ONLY')) p.acceptAll('DATA', 'METRIC');
  }
  p.acceptAll('DATA', 'METRIC');
  return found;
}

/** CREATE, and the DEFINE of a declarative project. */
export function create(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.accept('OR')) p.expectAny('REPLACE', 'ALTER');
  const given = modifiers(p);
  const isTemporary = given.has('TEMP') || given.has('TEMPORARY') || given.has('VOLATILE');
  const define = (object: Heading['object']): StatementBody | undefined =>
    tableDefinition(p, { object, lifetime: isTemporary ? 'session' : 'persistent', declarative: false });

  if (p.accept('TABLE')) return define(given.has('DYNAMIC') ? 'dynamic table' : 'table');
  if (p.accept('VIEW')) return define(given.has('MATERIALIZED') ? 'materialized view' : 'view');
  if (p.accept('STREAM')) return define('stream');
  if (p.accept('FUNCTION')) return createFunction(p, isTemporary);
  if (p.accept('PROCEDURE')) return createProcedure(p);
  if (p.acceptAny('TASK', 'PIPE', 'ALERT')) return createRunner(p);
  if (p.at('SCHEMA') || (p.at('DATABASE') && p.peek(1).tag !== 'ROLE')) return createContainer(p);
  return otherObject(p);
}

/** A new database or schema becomes the current one. With IF NOT EXISTS there may be no new one. */
function createContainer(p: Parser): StatementBody | undefined {
  const level = p.at('SCHEMA') ? 'schema' : 'catalog';
  p.advance();
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  passOver(p);
  return name && !isConditional ? { kind: 'use', level, name } : undefined;
}

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  modifiers(p);
  if (p.acceptAny('TABLE', 'VIEW')) return alterTable(p);
  return p.accept('TASK') ? alterTask(p) : otherObject(p);
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  modifiers(p);
  const isContainer = p.at('SCHEMA') || (p.at('DATABASE') && p.peek(1).tag !== 'ROLE');
  const isSchema = p.at('SCHEMA');
  if (isContainer) p.advance();
  else if (!p.acceptAny('TABLE', 'VIEW', 'STREAM')) return otherObject(p);
  ifExists(p);
  const name = objectName(p);
  const isRestricted = !p.accept('CASCADE') && p.accept('RESTRICT');
  if (name === undefined) return undefined;
  if (!isContainer) return { kind: 'drop', tables: [name] };
  return isSchema && !isRestricted ? { kind: 'drop-schema', name } : undefined;
}

function otherObject(p: Parser): StatementBody {
  if (acceptPhrase(p, OTHER_OBJECTS)) requireMore(p);
  else p.fail('TABLE, VIEW or another kind of object');
  passOver(p);
  return { kind: 'ignored' };
}
