// CREATE and DROP, by the kind of object.
import type { Expression, StatementBody } from '../../ast';
import type { Parser } from '../../parser';
import { reading } from '../alter';
import { subqueryOf } from '../common/variables';
import { expression } from '../expressions';
import { ignore, passOver } from '../ignored';
import { append, listOf, parenthesized, parenthesizedList } from '../lists';
import { anyWord, identifier } from '../names';
import { query } from '../queries';
import { selectItem } from '../select';
import { ifExists, ifNotExists } from '../storage';
import { connection, options } from './options';
import { otherObject } from './other-objects';
import { objectName } from './paths';
import { createFunction, createProcedure } from './routines';
import { columnList, tableDefinition } from './tables';
import { dataType } from './types';

export function create(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.accept('OR')) p.expect('REPLACE');
  const isTemporary = p.acceptAny('TEMP', 'TEMPORARY');
  const isExternal = p.accept('EXTERNAL');
  const head = { lifetime: isTemporary ? 'session' : 'persistent', declarative: false } as const;

  if (atTableFunction(p) && p.acceptAll('TABLE', 'FUNCTION')) return createFunction(p, isTemporary, true);
  if (p.acceptAll('AGGREGATE', 'FUNCTION') || p.accept('FUNCTION')) return createFunction(p, isTemporary, false);
  if (p.acceptAll('SNAPSHOT', 'TABLE') || p.accept('TABLE'))
    return tableDefinition(p, { ...head, object: 'table' }, isExternal);
  if (p.accept('VIEW')) return tableDefinition(p, { ...head, object: 'view' }, false);
  if (p.acceptAll('MATERIALIZED', 'VIEW')) return tableDefinition(p, { ...head, object: 'materialized view' }, false);
  if (p.accept('PROCEDURE')) return createProcedure(p);
  if (p.accept('MODEL')) return createModel(p);
  if (p.acceptAll('ROW', 'ACCESS', 'POLICY')) return createPolicy(p);
  if (p.acceptAll('SEARCH', 'INDEX') || p.acceptAll('VECTOR', 'INDEX')) return createIndex(p);
  return otherObject(p);
}

/** A table or a dataset may be called `function`. */
function atTableFunction(p: Parser): boolean {
  return p.atPair('TABLE', 'FUNCTION') && !['.', '(', 'AS', ';'].includes(p.peek(2).tag);
}

/** A model is a consumer of its training data. */
function createModel(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  if (objectName(p) === undefined) return undefined;
  if (p.accept('TRANSFORM')) parenthesizedList(p, selectItem);
  while (p.acceptAny('INPUT', 'OUTPUT')) parenthesizedList(p, () => anyWord(p) && dataType(p));
  while (p.accept('REMOTE') || connection(p) || options(p));
  if (!p.accept('AS')) return undefined;
  if (p.at('(') && p.peek(2).tag === 'AS' && p.peek(3).tag === '(') {
    // `(training_data AS (…), custom_holiday AS (…))`
    const inputs = parenthesizedList(p, () => (identifier(p) && p.expect('AS') ? parenthesized(p, query) : undefined));
    return { kind: 'evaluate', expressions: inputs.map(subqueryOf) };
  }
  return { kind: 'query', query: query(p) };
}

function createPolicy(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  const table = identifier(p) && p.expect('ON') ? objectName(p) : undefined;
  if (p.acceptAll('GRANT', 'TO')) parenthesizedList(p, expression);
  const filter = p.expectAll('FILTER', 'USING') ? parenthesized(p, expression) : undefined;
  return table && { kind: 'alter', table, actions: reading(listOf(filter)) };
}

function createIndex(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  const table = objectName(p) && p.expect('ON') ? objectName(p) : undefined;
  const columns: Expression[] = [];
  if (!p.atPair('(', 'ALL')) append(columns, columnList(p));
  if (p.accept('STORING')) append(columns, columnList(p));
  passOver(p);
  return table && { kind: 'ignored', mention: { verb: 'CREATE INDEX', table, columns } };
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAny('SNAPSHOT', 'EXTERNAL', 'MATERIALIZED');
  if (!['TABLE', 'VIEW', 'SCHEMA'].includes(p.token.tag)) return otherObject(p);
  if (atTableFunction(p)) return ignore(p);
  const isSchema = p.at('SCHEMA');
  p.advance();
  ifExists(p);
  const name = objectName(p);
  if (!isSchema) return name && { kind: 'drop', tables: [name] };
  p.accept('RESTRICT');
  return name && p.accept('CASCADE') ? { kind: 'drop-schema', name } : undefined;
}
