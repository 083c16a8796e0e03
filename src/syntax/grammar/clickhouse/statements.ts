// Which rule reads a statement, and the short statements.
import type { Expression, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { swap } from '../common/inserts';
import { byFirstWord, explained, mention, several, type StatementTable } from '../common/statements';
import type { Heading } from '../create';
import { expression } from '../expressions';
import { forgetReads, ignore, passOver } from '../ignored';
import { commaList } from '../lists';
import { ifExists, ifNotExists } from '../storage';
import { emptying, merge } from '../writes';
import { alterTable } from './alter';
import { dictionary } from './dictionaries';
import { insert } from './inserts';
import { deleteOf, updateOf } from './mutations';
import { clusteredName, objectName, onCluster } from './names';
import { wordOf } from './outside';
import { query, queryAfter, withClause } from './queries';
import { explainOptions, outputClauses, settingList, settings } from './settings';
import { security, tableDefinition } from './tables';

/** The first words of the objects that hold no columns. */
const OTHER_OBJECTS = new Set(
  words('DATABASE USER ROLE ROW POLICY MASKING QUOTA SETTINGS PROFILE NAMED INDEX UNIQUE FUNCTION RESOURCE WORKLOAD'),
);

const PARAMETER_PREFIX = 'param_';

export const statementBody = byFirstWord(statementTable);

function statementTable(): StatementTable {
  const rules = {
    SELECT: queryStatement,
    WITH: queryStatement,
    FROM: queryStatement,
    '(': queryStatement,
    INSERT: (p: Parser) => insert(p),
    UPDATE: update,
    DELETE: deleteFrom,
    // Not ClickHouse's, but what the dbt reader writes for an incremental model.
    MERGE: merge,
    TRUNCATE: truncate,
    CREATE: create,
    REPLACE: create,
    ATTACH: attach,
    ALTER: alter,
    DROP: drop,
    RENAME: rename,
    EXCHANGE: exchange,
    OPTIMIZE: optimize,
    EXPLAIN: explain,
    DESCRIBE: describe,
    DESC: describe,
    USE: use,
    SET: set,
  };
  return {
    rules,
    ignored: 'SYSTEM SHOW EXISTS CHECK KILL GRANT REVOKE DETACH UNDROP BACKUP RESTORE WATCH MOVE START',
    ignoredAlone: 'BEGIN COMMIT ROLLBACK',
  };
}

function queryStatement(p: Parser): StatementBody | undefined {
  const { start } = p;
  const clause = withClause(p);
  if (p.at('INSERT')) return insert(p, clause);
  return { kind: 'query', query: queryAfter(p, clause, start), directory: outputClauses(p) };
}

function update(p: Parser): StatementBody | undefined {
  p.advance();
  const table = clusteredName(p);
  const body = table && p.expect('SET') ? updateOf(p, table) : undefined;
  settings(p);
  return body;
}

function deleteFrom(p: Parser): StatementBody | undefined {
  const table = p.expectAll('DELETE', 'FROM') ? clusteredName(p) : undefined;
  const body = table && deleteOf(p, table);
  settings(p);
  return body;
}

function truncate(p: Parser): StatementBody | undefined {
  p.advance();
  if (isWord(p, 1) && ['DATABASE', 'ALL', 'TABLES'].includes(p.token.tag)) return ignore(p);
  p.accept('TEMPORARY');
  p.accept('TABLE');
  ifExists(p);
  const table = objectName(p);
  closingOptions(p);
  return table && emptying(table);
}

function closingOptions(p: Parser): void {
  onCluster(p);
  if (!p.acceptAll('NO', 'DELAY')) p.acceptAny('SYNC', 'PERMANENTLY');
  outputClauses(p);
}

function create(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAll('OR', 'REPLACE');
  while (security(p));
  const lifetime = p.accept('TEMPORARY') ? 'session' : 'persistent';
  const heading = (object: Heading['object']): Heading => ({ object, lifetime, declarative: false });
  if (p.accept('TABLE')) return tableDefinition(p, heading('table'));
  if (p.accept('VIEW') || p.acceptAll('LIVE', 'VIEW')) return tableDefinition(p, heading('view'));
  if (p.acceptAll('MATERIALIZED', 'VIEW') || p.acceptAll('WINDOW', 'VIEW'))
    return tableDefinition(p, heading('materialized view'));
  if (p.accept('DICTIONARY')) return dictionary(p);
  if (p.accept('FUNCTION')) return lambdaFunction(p);
  return otherObject(p);
}

function otherObject(p: Parser): StatementBody | undefined {
  if (p.atAny(OTHER_OBJECTS)) return ignore(p);
  p.fail('TABLE, VIEW or another kind of object');
  return undefined;
}

/** With columns or an engine it is a definition, as in the files that the server keeps. */
function attach(p: Parser): StatementBody | undefined {
  for (let ahead = 1; ![Tag.end, ';'].includes(p.peek(ahead).tag); ahead++)
    if (['(', 'ENGINE', 'SELECT'].includes(p.peek(ahead).tag)) return create(p);
  return ignore(p);
}

/** `f AS (a, b) -> a + b`. */
function lambdaFunction(p: Parser): StatementBody | undefined {
  ifNotExists(p);
  const name = clusteredName(p);
  const value = name && p.expect('AS') ? expression(p) : undefined;
  if (!name || value?.kind !== 'lambda') {
    p.fail('"->"');
    return undefined;
  }
  return {
    kind: 'create-function',
    name,
    temporary: false,
    parameters: value.parameters,
    columns: NONE,
    body: value.body,
  };
}

function alter(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('TEMPORARY');
  return p.accept('TABLE') ? alterTable(p) : otherObject(p);
}

function drop(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('TEMPORARY');
  const isDatabase = p.at('DATABASE');
  if (!p.acceptAny('TABLE', 'VIEW', 'DICTIONARY', 'DATABASE')) return otherObject(p);
  ifExists(p);
  p.acceptAll('IF', 'EMPTY');
  const tables = commaList(p, objectName);
  closingOptions(p);
  const [name] = tables;
  return name && (isDatabase ? { kind: 'drop-schema', name } : { kind: 'drop', tables });
}

function rename(p: Parser): StatementBody | undefined {
  p.advance();
  if (p.at('DATABASE')) {
    ignore(p);
    return {
      kind: 'unfollowed',
      message: 'The tables of a database that is renamed are not linked to their new names.',
    };
  }
  p.acceptAny('TABLE', 'DICTIONARY');
  const renamings = commaList(p, (): StatementBody | undefined => {
    ifExists(p);
    const table = objectName(p);
    const to = p.expect('TO') ? objectName(p) : undefined;
    return table && to && { kind: 'alter', table, actions: [{ kind: 'rename-table', to }] };
  });
  closingOptions(p);
  return several(p, renamings);
}

function exchange(p: Parser): StatementBody | undefined {
  p.advance();
  if (!p.expectAny('TABLES', 'DICTIONARIES')) return undefined;
  const swaps = commaList(p, () => {
    const table = objectName(p);
    return table && p.expect('AND') ? swap(p, table) : undefined;
  });
  closingOptions(p);
  return several(p, swaps);
}

function optimize(p: Parser): StatementBody | undefined {
  const table = p.expectAll('OPTIMIZE', 'TABLE') ? objectName(p) : undefined;
  passOver(p);
  return table && mention('OPTIMIZE', table);
}

function explain(p: Parser): StatementBody | undefined {
  if (['CURRENT', 'TABLE'].includes(p.peek(1).tag)) return ignore(p);
  explainOptions(p);
  explained(p);
  return undefined;
}

function describe(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag !== 'SELECT' && p.peek(1).tag !== 'WITH') return ignore(p);
  p.advance();
  query(p);
  outputClauses(p);
  forgetReads(p);
  return undefined;
}

function use(p: Parser): StatementBody | undefined {
  p.advance();
  if (isWord(p, 1) && !p.startsLine(1)) p.accept('DATABASE');
  const name = objectName(p);
  return name && { kind: 'use', level: 'schema', name };
}

/** `SET param_db = 'x'` gives `{db:Identifier}` its value. Other settings have no bearing. */
function set(p: Parser): StatementBody | undefined {
  if (p.peek(2).tag !== '=') return ignore(p);
  p.advance();
  const found = new Map<string, Expression>();
  const { start } = p;
  settingList(p, found);
  const written = p.textFrom(start);
  const options = [...found].flatMap(([key, given]): StatementBody[] => {
    const value = wordOf(given);
    if (!key.startsWith(PARAMETER_PREFIX) || value === undefined) return [];
    // A parameter's name keeps its letter case.
    const at = written.toLowerCase().indexOf(key);
    return [{ kind: 'set-option', key: written.slice(at + PARAMETER_PREFIX.length, at + key.length), value }];
  });
  return several(p, options);
}
