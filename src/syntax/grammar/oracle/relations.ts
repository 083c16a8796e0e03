// What can stand for a table, and the clauses that choose its rows.
import type { Expression, Extension, GeneratedColumn, GeneratedRelation, Join, Relation } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { afterDottedName, isQuery, isWord } from '../boundaries';
import { atGraphTable, graphTable } from '../common/graph-table';
import { matchRecognize } from '../common/match-recognize';
import { rowsOfVariable } from '../common/variables';
import { expression, valueExpression } from '../expressions';
import { append, commaList, parenthesized, parenthesizedList, type Rule } from '../lists';
import { stringConstant } from '../literals';
import { anyWord, impliedWord, path } from '../names';
import { subquery } from '../operands';
import { crossJoin, derived, relationPrimary, relationSource } from '../relations';
import { valueOption } from './calls';
import { kindOf } from './context';
import { nameWithoutLink } from './names';
import { pivot, unpivot } from './pivots';
import { dataType } from './types';

/** The collection types that come with the database, whose constructors make a row of each argument. */
const LIST_TYPES = /^(?:sys\.)?(?:odci\w+list|dbms_debug_vc2coll|ku\$_vcnt|xmlsequence)$/;

export function relation(p: Parser): Relation | undefined {
  if (atGraphTable(p)) return graphTable(p);
  const { start } = p;
  const after = afterDottedName(p, 0);
  const isOwn = after === 1 || (after === 3 && p.at('SYS'));
  if (isOwn && /^dual(?:@|$)/.test(p.peek(after - 1).key)) {
    p.skip(after);
    return { ...oneColumn(p, 'dummy', NONE, start), alias: { name: impliedWord('dual', start), columns: NONE } };
  }
  if (p.peek(1).tag === '(') {
    if (p.acceptAny('JSON_TABLE', 'XMLTABLE')) return documentTable(p, start);
    if (p.acceptAny('TABLE', 'THE')) return collectionRows(p, start);
    if (p.acceptAny('ONLY', 'CONTAINERS', 'SHARDS')) return parenthesized(p, relationSource);
  }
  const source = relationSource(p);
  if (source?.kind === 'function' && LIST_TYPES.test(source.call.name))
    return oneColumn(p, 'column_value', source.call.args, start);
  if (source?.kind !== 'table') return source;
  const name = nameWithoutLink(source.name);
  return name ? { ...source, alias: { name, columns: NONE } } : source;
}

export function isDual(from: Relation | undefined): boolean {
  return from?.kind === 'generated' && from.alias?.name?.key === 'dual';
}

function oneColumn(p: Parser, name: string, from: readonly Expression[], start: number): GeneratedRelation {
  const end = p.previousEnd;
  const column: GeneratedColumn = { name: impliedWord(name, start), from, is: 'computed', start, end };
  return { kind: 'generated', columns: [column], alias: undefined, start, end };
}

/** From after TABLE. */
function collectionRows(p: Parser, start: number): Relation | undefined {
  let value = isQuery(p, 1) ? subquery(p, 'table', p.start) : parenthesized(p, expression);
  p.acceptAll('(', '+', ')');
  while (value?.kind === 'cast') value = value.operand;
  if (value === undefined) return undefined;
  const end = p.previousEnd;
  if (value.kind === 'call' && value.name !== 'array') {
    if (LIST_TYPES.test(value.name)) return oneColumn(p, 'column_value', value.args, start);
    return { kind: 'function', call: value, alias: undefined, start, end };
  }
  const [variable, field] = value.kind === 'name' ? value.parts : NONE;
  if (variable && !field && kindOf(p, variable.key)?.isRow) return derived(rowsOfVariable(variable), start, end);
  return { kind: 'generated', columns: NONE, others: [value], alias: undefined, start, end };
}

/** From after JSON_TABLE or XMLTABLE. Every column comes from all of the documents. */
function documentTable(p: Parser, start: number): Relation {
  const documents: Expression[] = [];
  const columns: GeneratedColumn[] = [];
  parenthesized(p, () => {
    do {
      if (p.accept('XMLNAMESPACES')) parenthesizedList(p, namespace);
      else if (!p.accept(Tag.string)) documents.push(expression(p));
      while (valueOption(p, documents));
    } while (p.accept(','));
    if (p.at('COLUMNS')) documentColumns(p, documents, columns);
  });
  const whole = oneColumn(p, 'column_value', documents, start);
  return columns.length === 0 ? whole : { ...whole, columns };
}

function namespace(p: Parser): undefined {
  const isDefault = p.accept('DEFAULT');
  stringConstant(p);
  if (!isDefault && p.expect('AS')) anyWord(p);
}

function documentColumns(p: Parser, documents: readonly Expression[], columns: GeneratedColumn[]): void {
  const column = (): undefined => {
    if (p.at('NESTED') && (p.peek(1).tag === 'PATH' || p.peek(1).tag === Tag.string)) {
      p.advance();
      p.accept('PATH');
      documentPath(p);
      p.enter();
      documentColumns(p, documents, columns);
      p.leave();
    } else {
      const name = anyWord(p);
      const from = p.acceptAll('FOR', 'ORDINALITY') ? documents : columnSources(p, documents);
      if (name) columns.push({ name, from, is: 'computed', start: name.start, end: p.previousEnd });
    }
  };
  if (p.expect('COLUMNS')) (p.at('(') ? parenthesizedList : commaList)(p, column);
}

function columnSources(p: Parser, documents: readonly Expression[]): readonly Expression[] {
  const defaults: Expression[] = [];
  if (isWord(p, 0) && !['PATH', 'FORMAT', 'EXISTS'].includes(p.token.tag)) dataType(p);
  for (;;) {
    if (p.accept('PATH')) documentPath(p);
    else if (!p.accept('EXISTS') && !valueOption(p, defaults)) break;
  }
  if (defaults.length === 0) return documents;
  append(defaults, documents);
  return defaults;
}

function documentPath(p: Parser): void {
  if (p.accept(Tag.string)) return;
  if (path(p)) p.acceptAll('[', '*', ']');
}

/** Partitions, samples and flashback choose rows, and have no bearing on columns. */
export function relationOptions(p: Parser, source: Relation): Relation {
  while (!p.hasFailed() && (partitionChoice(p) || sample(p) || flashback(p)));
  if (p.acceptAll('PARTITION', 'BY')) parenthesizedList(p, expression);
  return source;
}

export function partitionChoice(p: Parser): boolean {
  const next = p.peek(1).tag;
  if ((next !== '(' && next !== 'FOR') || !p.acceptAny('PARTITION', 'SUBPARTITION')) return false;
  p.accept('FOR');
  parenthesizedList(p, expression);
  return true;
}

function sample(p: Parser): boolean {
  if (!p.acceptAll('SAMPLE', 'BLOCK') && !(p.peek(1).tag === '(' && p.acceptAny('SAMPLE', 'SEED'))) return false;
  parenthesizedList(p, expression);
  return true;
}

function flashback(p: Parser): boolean {
  const isRange = p.atPair('VERSIONS', 'BETWEEN') || p.atPair('VERSIONS', 'PERIOD');
  if (!(isRange ? p.accept('VERSIONS') : p.acceptAll('AS', 'OF'))) return false;
  const hasPeriod = p.acceptAll('PERIOD', 'FOR') && anyWord(p) !== undefined;
  if (isRange) p.expect('BETWEEN');
  if (!hasPeriod) p.expectAny('SCN', 'TIMESTAMP');
  valueExpression(p);
  if (isRange && p.expect('AND')) valueExpression(p);
  return true;
}

export function extensionRule(p: Parser): Rule<Extension> | undefined {
  if (p.at('PIVOT')) return pivot;
  if (p.at('UNPIVOT')) return unpivot;
  if (p.at('MATCH_RECOGNIZE')) return matchRecognize;
  return p.atPair('CROSS', 'APPLY') || p.atPair('OUTER', 'APPLY') ? apply : undefined;
}

function apply(p: Parser): Join | undefined {
  const { start } = p;
  const type = p.at('OUTER') ? 'left' : 'cross';
  p.skip(2);
  const applied = relationPrimary(p);
  const joined = crossJoin(p, applied?.kind === 'derived' ? { ...applied, lateral: true } : applied, start);
  return joined && { ...joined, type };
}
