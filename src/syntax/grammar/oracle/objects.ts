// CREATE, ALTER and DROP, by the kind of object.
import type { StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { mention } from '../common/statements';
import type { Heading } from '../create';
import { passOver, requireMore, step } from '../ignored';
import { acceptPhrase, listOf } from '../lists';
import { ifExists, ifNotExists } from '../storage';
import { objectName } from './names';
import { packageOrType, subprogram } from './routines';
import { alterTable, renameTo, tableDefinition } from './tables';
import { trigger } from './triggers';

const MODIFIERS = new Set(
  words(`NO FORCE NOFORCE EDITIONING EDITIONABLE NONEDITIONABLE GLOBAL PRIVATE TEMPORARY SHARDED DUPLICATED IMMUTABLE
  BLOCKCHAIN SHARED PUBLIC UNIQUE BITMAP MULTIVALUE BIGFILE SMALLFILE UNDO`),
);

/** Objects that hold no columns, so that making, changing or dropping one has no bearing on lineage. */
const OTHER_OBJECTS = phrases(`
  MATERIALIZED VIEW LOG, SNAPSHOT LOG, MATERIALIZED ZONEMAP, ANALYTIC VIEW, AND COMPILE, AND RESOLVE, ATTRIBUTE DIMENSION,
  AUDIT POLICY, CLUSTER, CONTEXT, CONTROLFILE, DATABASE, DIMENSION, DIRECTORY, DISKGROUP, DOMAIN, EDITION,
  FLASHBACK ARCHIVE, FUNCTION, HIERARCHY, INDEX, INDEXTYPE, INMEMORY JOIN GROUP, JAVA, LIBRARY, LOCKDOWN PROFILE, MLE,
  OPERATOR, OUTLINE, PACKAGE, PFILE, PLUGGABLE DATABASE, PROCEDURE, PROFILE, PROPERTY GRAPH, RESOURCE COST, RESTORE POINT,
  ROLE, ROLLBACK SEGMENT, SCHEMA, SEARCH INDEX, SEQUENCE, SESSION, SPFILE, SYNONYM, SYSTEM, TABLESPACE, TRIGGER, TYPE,
  USECASE DOMAIN, USER, VECTOR INDEX`).map(words);

const UNFOLLOWED_VIEWS = phrases('ANALYTIC VIEW, JSON RELATIONAL DUALITY VIEW, JSON DUALITY VIEW').map(words);

function modifiers(p: Parser): ReadonlySet<string> {
  const found = new Set<string>();
  while (p.atAny(MODIFIERS) || p.token.spelling.startsWith('&')) {
    found.add(p.token.tag);
    p.advance();
  }
  return found;
}

function tableKind(p: Parser): Heading['object'] | undefined {
  if (p.accept('TABLE')) return 'table';
  if (p.accept('VIEW')) return 'view';
  const length = p.atPair('MATERIALIZED', 'VIEW') ? 2 : p.at('SNAPSHOT') ? 1 : 0;
  if (length === 0 || (p.peek(length).tag === 'LOG' && p.peek(length + 1).tag !== 'AS')) return undefined;
  p.skip(length);
  return 'materialized view';
}

export function create(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.accept('OR')) p.expect('REPLACE');
  const given = modifiers(p);
  const object = tableKind(p);
  // Only the rows of a global temporary table are a session's own.
  const lifetime = given.has('PRIVATE') ? 'session' : 'persistent';
  if (object) return tableDefinition(p, { object, lifetime, declarative: false });
  if (p.accept('SYNONYM')) return synonym(p, given.has('PUBLIC'));
  if (!acceptPhrase(p, UNFOLLOWED_VIEWS)) return atUnit(p) ? unit(p) : otherObject(p);
  while (!p.hasFailed() && !p.atTerminator()) step(p);
  return { kind: 'unfollowed', message: 'What an analytic or duality view reads is not followed.' };
}

function atUnit(p: Parser): boolean {
  return ['PROCEDURE', 'FUNCTION', 'PACKAGE', 'TYPE', 'TRIGGER'].includes(p.token.tag);
}

/** A stored unit, from its kind on. The data dictionary gives its source so, with no CREATE. */
export function unit(p: Parser): StatementBody | undefined {
  if (p.at('TRIGGER')) return trigger(p);
  return p.at('PACKAGE') || p.at('TYPE') ? packageOrType(p) : subprogram(p, NONE);
}

function synonym(p: Parser, isPublic: boolean): StatementBody | undefined {
  ifNotExists(p);
  const name = objectName(p);
  if (p.acceptAll('SHARING', '=')) p.expectAny('METADATA', 'NONE');
  const target = p.expect('FOR') ? objectName(p) : undefined;
  return name && target && { kind: 'create-synonym', name, isPublic, target };
}

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  modifiers(p);
  if (tableKind(p)) return alterTable(p);
  if (!p.acceptAll('SESSION', 'SET', 'CURRENT_SCHEMA')) return otherObject(p);
  const name = p.expect('=') ? objectName(p) : undefined;
  passOver(p);
  return name && { kind: 'use', level: 'schema', name };
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  modifiers(p);
  if (!tableKind(p)) return otherObject(p);
  ifExists(p);
  const table = objectName(p);
  if (table && p.acceptAll('PRESERVE', 'TABLE')) return mention('DROP', table);
  if (p.accept('CASCADE')) p.expectAny('CONSTRAINTS', 'CONSTRAINT');
  p.accept('PURGE');
  return table && { kind: 'drop', tables: [table] };
}

export function rename(p: Parser): StatementBody | undefined {
  p.advance();
  const table = objectName(p);
  return table && { kind: 'alter', table, actions: listOf(renameTo(p, table)) };
}

function otherObject(p: Parser): StatementBody {
  if (acceptPhrase(p, OTHER_OBJECTS)) requireMore(p);
  else p.fail('TABLE, VIEW or another kind of object');
  passOver(p);
  return { kind: 'ignored' };
}
