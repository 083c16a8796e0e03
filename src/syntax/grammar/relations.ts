// The FROM clause: tables and what stands in for them, and the joins between them.
import type { Span } from '../../model/span';
import type {
  Alias,
  Call,
  Expression,
  Extension,
  Identifier,
  Join,
  ObjectName,
  Query,
  Relation,
  TableRelation,
} from '../ast';
import { words } from '../dialects/dialect';
import { Flag, Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { afterDottedName, isQuery, isWord } from './boundaries';
import { functionCall } from './calls';
import { expression, expressionAfter, valueExpression } from './expressions';
import { close, commaList, open, parenthesized } from './lists';
import { atInterval, interval, numberConstant, parameterLength } from './literals';
import {
  atBareAlias,
  atName,
  identifier,
  identifierList,
  isNameList,
  objectName,
  optionalAlias,
  path,
  takeWord,
} from './names';
import { atPivot, pivot } from './pivots';
import { query, selectStar, values } from './queries';
import { propertyList } from './storage';

const JOIN_WORDS = new Set(words('JOIN INNER CROSS LEFT RIGHT FULL SEMI ANTI NATURAL'));

const SNAPSHOT_KINDS = new Set(words('VERSION TIMESTAMP SYSTEM_VERSION SYSTEM_TIME'));

export function fromClause(p: Parser): Relation | undefined {
  const { start } = p;
  return extended(p, relationPrimary(p), start);
}

/** The lateral views that a SELECT adds to a FROM clause which came before it. */
export function lateralViews(p: Parser, from: Relation | undefined): Relation | undefined {
  return p.atPair('LATERAL', 'VIEW') ? extended(p, from, from?.start ?? p.start) : from;
}

function afterComma(p: Parser): Relation | undefined {
  const { start } = p;
  const first = relationPrimary(p);
  return p.dialect.features.looseCommas && atExtension(p) ? extended(p, first, start, false) : first;
}

function extended(p: Parser, first: Relation | undefined, start: number, takesCommas = true): Relation | undefined {
  let base = first;
  const extensions: Extension[] = [];
  while ((takesCommas && p.at(',')) || atExtension(p)) {
    const parsed = extension(p);
    if (base !== undefined && parsed !== undefined) extensions.push(parsed);
    else if (parsed?.kind === 'join') base = parsed.relation;
    if (p.dialect.features.nestedJoins) nestJoins(p, extensions);
  }
  if (base === undefined || extensions.length === 0) return base;
  return { kind: 'joined', first: base, extensions, start, end: p.previousEnd };
}

/** A further condition is that of the last join with none, whose right side is then all that came after it. */
function nestJoins(p: Parser, extensions: Extension[]): void {
  const { depth } = p;
  while (p.at('ON') || p.atPair('USING', '(')) {
    const at = extensions.findLastIndex(lacksCondition);
    const outer = extensions[at];
    if (outer?.kind !== 'join' || at === extensions.length - 1) break;
    p.enter();
    const { relation: first } = outer;
    const inner = extensions.splice(at + 1);
    const relation: Relation = { kind: 'joined', first, extensions: inner, start: first.start, end: p.previousEnd };
    extensions[at] = { ...outer, relation, ...joinCondition(p), end: p.previousEnd };
  }
  p.depth = depth;
}

function lacksCondition(join: Extension): boolean {
  return join.kind === 'join' && join.type !== 'cross' && !join.natural && !join.on && join.using.length === 0;
}

function joinCondition(p: Parser): Pick<Join, 'on' | 'using'> {
  const on = expressionAfter(p, 'ON');
  return { on, using: on === undefined && p.accept('USING') ? identifierList(p) : NONE };
}

export function atExtension(p: Parser): boolean {
  if (p.dialect.grammar.setPrefixLength?.(p)) return false;
  return (
    p.atAny(JOIN_WORDS) ||
    p.atPair('LATERAL', 'VIEW') ||
    atPivot(p) ||
    p.dialect.grammar.extensionRule?.(p) !== undefined
  );
}

export function extension(p: Parser): Extension | undefined {
  const { start } = p;
  if (p.accept(',')) return crossJoin(p, afterComma(p), start);
  if (p.acceptAll('LATERAL', 'VIEW')) return crossJoin(p, lateralView(p), start);
  const rule = p.dialect.grammar.extensionRule?.(p) ?? (atPivot(p) ? pivot : join);
  return rule(p);
}

export function crossJoin(p: Parser, relation: Relation | undefined, start: number): Join | undefined {
  const end = p.previousEnd;
  return relation && { kind: 'join', type: 'cross', natural: false, relation, on: undefined, using: NONE, start, end };
}

function join(p: Parser): Join | undefined {
  const { start } = p;
  const natural = p.accept('NATURAL');
  const type = joinType(p);
  if (!p.expect('JOIN')) return undefined;
  const relation = relationPrimary(p);
  const { on, using } = joinCondition(p);
  return relation && { kind: 'join', type, natural, relation, on, using, start, end: p.previousEnd };
}

export function joinType(p: Parser): Join['type'] {
  if (p.accept('CROSS')) return 'cross';
  const side = p.accept('LEFT') ? 'left' : p.accept('RIGHT') ? 'right' : p.accept('FULL') ? 'full' : undefined;
  if (side === undefined || side === 'left') {
    if (p.accept('SEMI')) return 'semi';
    if (p.accept('ANTI')) return 'anti';
  }
  p.accept(side === undefined ? 'INNER' : 'OUTER');
  return side ?? 'inner';
}

/** `[OUTER] explode(a) [t] [AS] x, y`. */
function lateralView(p: Parser): Relation | undefined {
  p.accept('OUTER');
  const { start } = p;
  const parts = path(p);
  if (parts === undefined) return undefined;
  if (!p.at('(')) p.fail('"("');
  const call = functionCall(p, parts, start);
  const name = atBareAlias(p, 'AS') ? takeWord(p) : undefined;
  let columns: readonly Identifier[] = NONE;
  if (p.accept('AS') || atBareAlias(p, ',')) columns = p.at('(') ? identifierList(p) : commaList(p, identifier);
  const alias = name === undefined && columns.length === 0 ? undefined : { name, columns };
  return { kind: 'function', call, alias, start, end: p.previousEnd };
}

/** One relation with its alias, and no joins outside parentheses. */
export function relationPrimary(p: Parser): Relation | undefined {
  const { start } = p;
  const lateral = p.accept('LATERAL');
  const bare = p.dialect.grammar.relation?.(p) ?? relationSource(p);
  if (bare === undefined) return undefined;
  const options = p.dialect.grammar.relationOptions ?? readOptions;
  const beforeAlias = options(p, bare);
  const alias = tableAlias(p);
  const source = options(p, beforeAlias);

  const end = p.previousEnd;
  switch (source.kind) {
    case 'table':
      return { kind: 'table', name: source.name, alias: alias ?? source.alias, start, end };
    case 'derived':
      return { ...source, lateral: lateral || source.lateral, alias: alias ?? source.alias, start, end };
    case 'joined': {
      if (alias === undefined) return source;
      const looksOut = lateral || (p.dialect.semantics.lateralsLookOut === true && hasLateral(source));
      return { ...derived(selectStar(source, { start, end: start }, source), start, end), lateral: looksOut, alias };
    }
    default:
      return { ...source, alias: alias ?? source.alias, start, end };
  }
}

function hasLateral(relation: Relation): boolean {
  if (relation.kind === 'derived') return relation.lateral;
  if (relation.kind !== 'joined') return relation.kind !== 'table' && relation.kind !== 'file';
  return (
    hasLateral(relation.first) || relation.extensions.some((one) => one.kind === 'join' && hasLateral(one.relation))
  );
}

export function relationSource(p: Parser): Relation | undefined {
  const { start } = p;
  if (atWrapper(p)) p.advance();
  if (p.at('(')) {
    const holdsQuery = isQuery(p, 1);
    const opening = open(p);
    const inner = holdsQuery ? derived(query(p), start, p.previousEnd) : fromClause(p);
    close(p, opening);
    return inner;
  }
  if (p.at('VALUES') && (isQuery(p, 0) || p.peek(1).tag === '-')) return derived(values(p), start, p.previousEnd);
  if (!atName(p) && !p.at(':')) {
    p.fail('a table');
    return undefined;
  }

  const name = objectName(p);
  if (name === undefined) return undefined;
  if (p.at('(') && name.computed === undefined) {
    const call = functionCall(p, name.parts, name.start);
    return { kind: 'function', call, changesOf: changeFeed(p, call), alias: undefined, start, end: call.end };
  }
  const file = filePath(p, name);
  if (file !== undefined) return { kind: 'file', path: file, alias: undefined, start, end: name.end };
  return tableRead(p, name);
}

function changeFeed(p: Parser, { name, args: [table] }: Call): ObjectName | undefined {
  if (name !== 'table_changes' || table === undefined) return undefined;
  const { start, end } = table;
  const named =
    table.kind === 'name' ? { start, end, parts: table.parts } : { start, end, parts: NONE, computed: table };
  p.notes.tables.push(named);
  return named;
}

/** `STREAM t`, `STREAM(t)` or `TABLE(f(x))`. A table may be called `stream`, too. */
function atWrapper(p: Parser): boolean {
  if (!p.at('STREAM')) return p.atPair('TABLE', '(');
  const next = p.peek(1);
  return next.tag === '(' || (next.flags & (Flag.word | Flag.notAlias)) === Flag.word;
}

export function derived(inner: Query, start: number, end: number): Extract<Relation, { kind: 'derived' }> {
  return { kind: 'derived', query: inner, lateral: false, alias: undefined, start, end };
}

/** A schema may be called `delta` or `text`, so the quoted part must also look like a path. */
function filePath(p: Parser, { parts }: ObjectName): string | undefined {
  if (parts.length !== 2 || p.peek(-1).tag !== Tag.quotedName) return undefined;
  const [format, location] = parts;
  if (format === undefined || location === undefined) return undefined;
  const isKnownFormat = p.dialect.builtins.fileFormats.has(format.text.toLowerCase());
  return (isKnownFormat ? /[/\\.:*$]/ : /^\/|:\//).test(location.text) ? location.text : undefined;
}

export function tableAlias(p: Parser): Alias | undefined {
  return (p.dialect.grammar.tableAlias ?? plainTableAlias)(p);
}

function plainTableAlias(p: Parser): Alias | undefined {
  if (p.at('AS') ? isNameList(p, 1) : p.at('(') && isNameList(p, 0)) {
    p.accept('AS');
    return { name: undefined, columns: identifierList(p) };
  }
  const name = p.atPair('KEYS', '(') ? undefined : optionalAlias(p, 'ON');
  return name && { name, columns: p.at('(') && !isQuery(p, 1) ? identifierList(p) : NONE };
}

/** Time travel, options, sampling and watermarks choose rows, and have no bearing on columns. */
function readOptions(p: Parser, relation: Relation): Relation {
  for (;;) {
    if (p.atPair('WITH', '(')) {
      p.advance();
      propertyList(p);
    } else if (p.at('TABLESAMPLE')) tableSample(p);
    else if (atWatermark(p)) watermark(p);
    else if (!timeTravel(p)) return relation;
  }
}

/** Reads `VERSION AS OF 3` or `@v3`, if that comes next. */
export function timeTravel(p: Parser): boolean {
  if (p.accept('@')) {
    if (isWord(p, 0)) p.advance();
    else numberConstant(p);
    return true;
  }
  const ahead = p.at('FOR') ? 1 : 0;
  if (p.peek(ahead + 2).tag !== 'OF' || !SNAPSHOT_KINDS.has(p.peek(ahead).tag)) return false;
  p.skip(ahead + 1);
  if (p.expectAll('AS', 'OF')) valueExpression(p);
  return true;
}

/** Gives the expression that rows are put in buckets by, if there is one. */
export function tableSample(p: Parser): Expression | undefined {
  p.advance();
  const key = parenthesized(p, sampleMethod);
  if (p.atPair('REPEATABLE', '(') && p.accept('REPEATABLE')) parenthesized(p, expression);
  return key;
}

function sampleMethod(p: Parser): Expression | undefined {
  if (p.accept('BUCKET')) {
    numberConstant(p);
    if (p.expectAll('OUT', 'OF')) numberConstant(p);
    return expressionAfter(p, 'ON');
  }
  // A size such as `100M` is one word, and has no unit after it.
  const isSize = isWord(p, 0) && parameterLength(p, 0) === 0 && p.peek(1).tag === ')';
  expression(p);
  if (!isSize) p.expectAny('PERCENT', 'ROWS');
  return undefined;
}

function atWatermark(p: Parser): boolean {
  if (!p.at('WATERMARK') || (p.peek(1).flags & (Flag.word | Flag.notAlias)) !== Flag.word) return false;
  return ['DELAY', 'AS', '(', '::'].includes(p.peek(afterDottedName(p, 1)).tag);
}

function watermark(p: Parser): void {
  p.advance();
  expression(p);
  if (p.accept('AS')) identifier(p);
  if (!p.expectAll('DELAY', 'OF')) return;
  if (p.at('INTERVAL') && atInterval(p)) interval(p);
  else p.fail('an interval');
}

/** A table that is read with no FROM clause to name it, as by COPY TO or a trigger. */
export function tableRead(p: Parser, name: ObjectName): TableRelation {
  p.notes.tables.push(name);
  return { kind: 'table', name, alias: undefined, start: name.start, end: name.end };
}

/** A gap that stands at a name alone, since the arguments after that name may be secrets. */
export function unknownRows(name: string, { start, end }: Span): Relation {
  const call: Call = { kind: 'call', name, args: NONE, start, end };
  const rows = selectStar({ kind: 'function', call, alias: undefined, start, end }, { start, end: start }, call);
  return derived(rows, start, end);
}
