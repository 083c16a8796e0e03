// CREATE for tables, views and streams.
import type {
  CreateTable,
  Expression,
  FileRelation,
  ObjectName,
  Query,
  SelectItem,
  Statement,
  StatementBody,
} from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isCte, isQueryInParentheses } from '../boundaries';
import { tableElements } from '../columns';
import { Definition, finish, type Heading, lacksTypes } from '../create';
import { expression } from '../expressions';
import { acceptPhrase, append, bareOrList, listOf, parenthesized } from '../lists';
import { stringConstant } from '../literals';
import { objectName, sourceName } from '../names';
import { query, selectStar } from '../queries';
import { block } from '../scripts';
import { ifNotExists } from '../storage';
import { atSetting, executeAs, governance, setting } from './options';
import { changesOf, stagedFiles, timeTravel } from './relations';
import { selfRefresh } from './self-refresh';

const STREAM_SOURCES = phrases('TABLE, VIEW, DYNAMIC TABLE, EXTERNAL TABLE, EVENT TABLE, ICEBERG TABLE').map(words);

class SnowflakeDefinition extends Definition {
  /** An external table's files. */
  files: FileRelation | undefined = undefined;
  /** The write that REFRESH USING keeps a dynamic table up to date with. */
  refresh: Statement | undefined = undefined;
}

/** From after TABLE, VIEW or STREAM. */
export function tableDefinition(p: Parser, head: Heading): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  const definition = new SnowflakeDefinition();
  while (!p.hasFailed() && clause(p, name, definition));

  const { source, files, refresh } = definition;
  if (
    (!source && p.accept('AS')) ||
    (head.object === 'table' && !source && !p.startsLine() && isQueryInParentheses(p, 0))
  ) {
    definition.source = { kind: 'query', query: query(p) };
  } else if (files && !source) {
    definition.source = { kind: 'query', query: externalRows(files, definition.columns.splice(0)) };
  } else if (head.object !== 'table' && !source && !refresh) {
    p.fail(head.object === 'stream' ? 'ON' : 'AS');
  } else if (lacksTypes(head, definition)) {
    p.fail('a type for each column, or AS and a query');
  }
  const table = finish(head, name, definition, isConditional);
  return refresh ? block([alone(p, table, refresh), refresh], 'once') : table;
}

/** The definition as a statement of its own, up to the write that it holds. */
function alone(p: Parser, body: CreateTable, write: Statement): Statement {
  return {
    body,
    ctes: NONE,
    tables: NONE,
    functions: NONE,
    broken: p.hasFailed(),
    start: p.notes.start,
    end: write.start,
  };
}

/** Reads one clause, if one comes next. They come in any order, the columns among them. */
function clause(p: Parser, name: ObjectName, definition: SnowflakeDefinition): boolean {
  const { constraints } = definition;
  const policed = governance(p);
  if (policed) {
    constraints.add(policed);
  } else if (p.at('(') && definition.columns.length === 0 && !isQueryInParentheses(p, 0)) {
    append(definition.columns, tableElements(p, constraints));
  } else if (p.acceptAll('LOCATION', '=') || p.acceptAll('WITH', 'LOCATION', '=')) {
    definition.files = stagedFiles(p);
  } else if (atSetting(p)) {
    const [key, value] = setting(p);
    if (key === 'COMMENT') definition.comment = value;
  } else if (p.atPair('COMMENT', Tag.string) && p.accept('COMMENT')) {
    definition.comment = stringConstant(p);
  } else if (p.acceptAll('CLUSTER', 'BY') || p.acceptAll('PARTITION', 'BY')) {
    constraints.add(clusterKeys(p));
  } else if (p.acceptAll('FROZEN', 'WHERE') || p.acceptAll('IMMUTABLE', 'WHERE')) {
    constraints.add(listOf(parenthesized(p, expression)));
  } else if (p.acceptAll('WITH', 'SCHEMA', 'EVOLUTION')) {
    // Not Snowflake's, but what the dbt reader writes for a view that is made anew on each run.
    definition.evolves = true;
  } else if (p.acceptAll('REFRESH', 'USING')) {
    definition.refresh = parenthesized(p, () => selfRefresh(p, name));
  } else {
    return sourceClause(p, definition) || executeAs(p) || timeTravel(p) || acceptNoiseWord(p);
  }
  return true;
}

/** WITH may stand before a setting. */
function acceptNoiseWord(p: Parser): boolean {
  return p.peek(2).tag === '=' && !isCte(p, 0) && p.accept('WITH');
}

function sourceClause(p: Parser, definition: Definition): boolean {
  if (p.at('LIKE') || p.at('CLONE')) {
    const kind = p.at('LIKE') ? 'like' : 'clone';
    p.advance();
    const table = sourceName(p);
    definition.source = table && { kind, table };
  } else if (p.acceptAll('USING', 'TEMPLATE')) {
    // The query gives the columns at run time, and no rows.
    query(p);
  } else if (p.accept('ON')) {
    definition.evolves = true;
    const rows = streamRows(p);
    definition.source = rows && { kind: 'query', query: rows };
  } else {
    return false;
  }
  return true;
}

/** From after ON. A stream has whatever columns its table has at the time. */
function streamRows(p: Parser): Query | undefined {
  const keyword = { start: p.start, end: p.end };
  if (p.accept('STAGE')) {
    const stage = objectName(p);
    if (stage === undefined) return undefined;
    const { start, end } = stage;
    return selectStar({ kind: 'file', path: `@${p.textFrom(start)}`, alias: undefined, start, end }, keyword, stage);
  }
  if (!acceptPhrase(p, STREAM_SOURCES)) p.fail('TABLE, VIEW or STAGE');
  const table = sourceName(p);
  return table && selectStar(changesOf(p, table), keyword, table);
}

/** An external table is VALUE, and the columns that are computed from it, over its files. */
function externalRows(files: FileRelation, columns: Definition['columns']): Query {
  const { start, end } = files;
  const value: Expression = { kind: 'name', parts: [{ text: 'VALUE', key: 'value', start, end }], start, end };
  const items = columns.map(({ name, type, generated = value, ...span }): SelectItem => {
    const cast: Expression = type
      ? { kind: 'cast', operand: generated, type, start: generated.start, end: generated.end }
      : generated;
    return { expression: cast, aliases: [name], start: span.start, end: span.end };
  });
  return { ...selectStar(files, files, files), items: [{ expression: value, aliases: NONE, start, end }, ...items] };
}

export function clusterKeys(p: Parser): readonly Expression[] {
  if (p.peek(1).tag === '(') p.accept('LINEAR');
  return bareOrList(p, expression);
}
