// What can stand for a table, and the joins between tables.
import type { Extension, Join, ObjectName, Relation } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { functionCall } from '../calls';
import { atGraphTable, graphTable } from '../common/graph-table';
import { expression, expressionAfter } from '../expressions';
import { parenthesized, parenthesizedList, type Rule } from '../lists';
import { atName, identifier, identifierList, impliedWord, path } from '../names';
import { joinType, relationPrimary, tableRead } from '../relations';
import { tableName } from './names';
import { documentTable, functionRelation, rowsFrom } from './table-functions';
import { variantOf } from './variant';

const JOIN_WORDS = new Set(words('JOIN INNER CROSS LEFT RIGHT FULL NATURAL'));

const SYSTEM_TABLES =
  /^pg_(?:am|attrdef|attribute|auth\w+|class|collation|constraint|database|depend|description|enum|extension|index(?:es)?|inherits|language|locks|matviews|namespace|polic(?:y|ies)|proc|publication\w*|replication_slots|rewrite|roles|sequences?|settings|stat(?:io)?_(?:all|user|sys)_\w+|stat_(?:activity|database|replication)|stats|tables(?:pace)?|timezone_names|trigger|type|user|views)$/;

export function relation(p: Parser): Relation | undefined {
  if (atGraphTable(p)) return graphTable(p);
  if (p.atPair('ROWS', 'FROM')) return rowsFrom(p);
  if (p.atPair('JSON_TABLE', '(') || p.atPair('XMLTABLE', '(')) return documentTable(p);
  if (p.at('VALUES') || !(atName(p) || p.at(':'))) return undefined;
  const name = tableName(p);
  if (name === undefined) return undefined;
  if (!p.at('(') || name.computed) return tableRead(p, inCatalog(name));
  return functionRelation(p, functionCall(p, name.parts, name.start));
}

/** The system's tables are found before those of any schema on the search path. */
function inCatalog(name: ObjectName): ObjectName {
  const [word, more] = name.parts;
  if (word === undefined || more !== undefined || !SYSTEM_TABLES.test(word.key)) return name;
  return { ...name, parts: [impliedWord('pg_catalog', name.start), word] };
}

export function relationOptions(p: Parser, source: Relation): Relation {
  if (!p.accept('TABLESAMPLE')) return source;
  path(p);
  parenthesizedList(p, expression);
  if (p.accept('REPEATABLE')) parenthesized(p, expression);
  return source;
}

export function extensionRule(p: Parser): Rule<Extension> | undefined {
  return p.atAny(JOIN_WORDS) ? join : undefined;
}

function join(p: Parser): Join | undefined {
  const { start } = p;
  const natural = p.accept('NATURAL');
  const type = joinType(p);
  variantOf(p).joinHint?.(p);
  if (!p.expect('JOIN')) return undefined;
  const needsCondition = type !== 'cross' && !natural;
  const right = needsCondition ? nestedJoins(p) : relationPrimary(p);
  const on = needsCondition ? expressionAfter(p, 'ON') : undefined;
  const using = needsCondition && !on && p.accept('USING') ? identifierList(p) : NONE;
  if (needsCondition && !on && using.length === 0) p.fail('ON or USING');
  const usingAlias = using.length > 0 && p.peek(1).tag !== 'OF' && p.accept('AS') ? identifier(p) : undefined;
  return right && { kind: 'join', type, natural, relation: right, on, using, usingAlias, start, end: p.previousEnd };
}

/** In `a JOIN b JOIN c ON … ON …`, the right side is itself a join. */
function nestedJoins(p: Parser): Relation | undefined {
  const { start } = p;
  const first = relationPrimary(p);
  const extensions: Extension[] = [];
  p.enter();
  while (p.atAny(JOIN_WORDS) && !p.hasFailed()) {
    const inner = join(p);
    if (inner) extensions.push(inner);
  }
  p.leave();
  return first && extensions.length > 0 ? { kind: 'joined', first, extensions, start, end: p.previousEnd } : first;
}
