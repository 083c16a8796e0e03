// CREATE, ALTER and DROP: which kind of object each is about.
import type { Expression, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { atStatementEnd } from '../boundaries';
import { constraintOptions, Constraints } from '../columns';
import { mention, several } from '../common/statements';
import { expression, expressionAfter } from '../expressions';
import { passOver, requireMore, step } from '../ignored';
import { acceptPhrase, commaList, listOf, parenthesized, parenthesizedList } from '../lists';
import { anyWord, objectName } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { alterTable } from './alter';
import { indexKey } from './columns';
import { persistence } from './into';
import { nameOrVariable, tableName } from './names';
import { createRoutine } from './routines';
import { tableDefinition } from './tables';
import { createRule, createTrigger } from './triggers';
import { variantOf } from './variant';

/** Objects that hold no columns. */
const OTHER_OBJECTS = phrases(`
  ACCESS METHOD, AGGREGATE, CAST, COLLATION, CONVERSION, DEFAULT CONVERSION, DATABASE, DEFAULT PRIVILEGES, DOMAIN,
  EVENT TRIGGER, EXTENSION, FOREIGN DATA WRAPPER, FUNCTION, GROUP, INDEX, LANGUAGE, TRUSTED, PROCEDURAL, LARGE OBJECT,
  OPERATOR, OWNED BY, POLICY, PROCEDURE, PUBLICATION, ROLE, ROUTINE, RULE, SCHEMA, SEQUENCE, SERVER, STATISTICS,
  SUBSCRIPTION, SYSTEM, TABLESPACE, TEXT SEARCH, TRANSFORM, TRIGGER, TYPE, USER`).map(words);

const TABLE_KINDS = phrases('TABLE, VIEW, MATERIALIZED VIEW, FOREIGN TABLE').map(words);

export function create(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.accept('OR')) p.expect('REPLACE');
  const isTemporary = persistence(p);
  if (p.accept('TABLE') || p.acceptAll('FOREIGN', 'TABLE')) return tableDefinition(p, 'table', isTemporary);
  if (p.accept('VIEW')) return tableDefinition(p, 'view', isTemporary);
  if (p.acceptAll('RECURSIVE', 'VIEW')) return tableDefinition(p, 'view', isTemporary, true);
  if (p.acceptAll('MATERIALIZED', 'VIEW')) return tableDefinition(p, 'materialized view', false);
  if (p.at('FUNCTION') || p.at('PROCEDURE')) return createRoutine(p);
  if (p.accept('TRIGGER') || p.acceptAll('CONSTRAINT', 'TRIGGER')) return createTrigger(p);
  if (p.accept('RULE')) return createRule(p);
  if (p.accept('INDEX') || p.acceptAll('UNIQUE', 'INDEX')) return createIndex(p);
  if (p.accept('POLICY')) return createPolicy(p);
  return p.accept('SCHEMA') ? createSchema(p) : otherObject(p);
}

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  return acceptPhrase(p, TABLE_KINDS) ? alterTable(p) : otherObject(p);
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  const isSchema = p.accept('SCHEMA');
  if (!isSchema && !acceptPhrase(p, TABLE_KINDS)) return otherObject(p);
  ifExists(p);
  const names = commaList(p, objectName);
  const cascades = p.at('CASCADE');
  p.acceptAny('CASCADE', 'RESTRICT');
  if (!isSchema) return names.length > 0 ? { kind: 'drop', tables: names } : undefined;
  return several(p, cascades ? names.map((name) => ({ kind: 'drop-schema', name })) : NONE);
}

function otherObject(p: Parser): StatementBody {
  if (acceptPhrase(p, OTHER_OBJECTS)) requireMore(p);
  else p.fail('TABLE, VIEW or another kind of object');
  passOver(p);
  return { kind: 'ignored' };
}

function createSchema(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  if (!p.at('AUTHORIZATION')) objectName(p);
  if (p.accept('AUTHORIZATION')) nameOrVariable(p);
  if ((!p.at('CREATE') && !p.at('GRANT')) || p.followsBlankLine() || (p.startsLine() && p.columnOf(p.start) === 0))
    return undefined;
  while (!p.hasFailed() && !p.atTerminator()) step(p);
  return { kind: 'unfollowed', message: 'The tables and views that are made inside CREATE SCHEMA are not followed.' };
}

/** From after INDEX. */
export function createIndex(p: Parser): StatementBody | undefined {
  p.accept('CONCURRENTLY');
  ifNotExists(p);
  if (!p.at('ON')) objectName(p);
  const table = p.expect('ON') ? tableName(p) : undefined;
  if (p.accept('USING')) anyWord(p);
  const constraints = new Constraints();
  constraints.add(parenthesizedList(p, indexKey));
  constraintOptions(p, constraints);
  constraints.add(variantOf(p).tableClause?.(p) ?? NONE);
  if (p.accept('TABLESPACE')) nameOrVariable(p);
  constraints.add(listOf(expressionAfter(p, 'WHERE')));
  constraintOptions(p, constraints);
  return table && { kind: 'ignored', mention: { verb: 'CREATE INDEX', table, columns: constraints.expressions } };
}

function createPolicy(p: Parser): StatementBody | undefined {
  anyWord(p);
  const table = p.expect('ON') ? objectName(p) : undefined;
  if (p.accept('AS')) p.expectAny('PERMISSIVE', 'RESTRICTIVE');
  if (p.accept('FOR')) p.expectAny('ALL', 'SELECT', 'INSERT', 'UPDATE', 'DELETE');
  if (p.accept('TO')) commaList(p, nameOrVariable);
  const columns: Expression[] = [];
  while (p.accept('USING') || p.acceptAll('WITH', 'CHECK')) columns.push(...listOf(parenthesized(p, expression)));
  return table && { kind: 'ignored', mention: { verb: 'CREATE POLICY', table, columns } };
}

/** The privileges, such as SELECT and UPDATE, read like statements, so they are passed over first. */
export function grant(p: Parser): StatementBody | undefined {
  const verb = p.token.tag;
  p.advance();
  while (!p.hasFailed() && !p.atTerminator() && !['ON', 'TO', 'FROM'].includes(p.token.tag)) step(p);
  const isOn = p.at('ON');
  if (!p.expectAny('ON', 'TO', 'FROM')) return undefined;
  const isTable = isOn && (p.accept('TABLE') || ['.', 'TO', 'FROM'].includes(p.peek(1).tag));
  const table = isTable ? objectName(p) : undefined;
  if (atStatementEnd(p)) p.fail('more of the statement');
  passOver(p);
  return table && mention(verb, table);
}
