// What a statement's first words say. node-sql-parser lacks many of these forms, so it is given only the queries in them.
import { phrases, words } from '../dialects/dialect';
import { afterGroup, indexAtTop, type Token } from './tokens';

/** A statement for node-sql-parser, made of the file's tokens and of words that complete them. */
export type Piece = readonly (Token | string)[];

export type Outline =
  | { readonly kind: 'query'; readonly pieces: readonly Piece[] }
  | {
      readonly kind: 'table' | 'view' | 'materialized view' | 'insert' | 'merge' | 'update' | 'delete';
      readonly pieces: readonly Piece[];
      readonly target: Token | undefined;
      readonly isTemporary?: boolean;
    }
  | { readonly kind: 'drop' | 'use'; readonly names: readonly Token[] }
  | { readonly kind: 'ignored' | 'unfollowed' | 'unknown' };

/** They move no data between tables, though they may hold a query. */
const INERT = new Set(
  words(`
    ANALYZE BEGIN BREAK CLOSE COMMENT COMMIT CONTINUE DEALLOCATE DECLARE DENY DESCRIBE ELSE END FETCH GRANT IF MSCK OPEN
    PRAGMA PRINT RAISERROR REFRESH RESET RETURN REVOKE ROLLBACK SAVEPOINT SET SHOW START THROW VACUUM WHILE`),
);
const UNFOLLOWED_VERBS = new Set(words('ALTER BULK CALL COPY EXEC EXECUTE EXPLAIN FROM LOAD RENAME UNLOAD'));
const INERT_OBJECTS = words('CATALOG DATABASE INDEX ROLE SCHEMA SEQUENCE STATISTICS TYPE USER');
const ROUTINES = words('FUNCTION PROC PROCEDURE TRIGGER');
const PRIVILEGE_VERBS = words('GRANT REVOKE DENY');
const OPENINGS = new Set(
  phrases(
    'INSERT INTO, INSERT OVERWRITE, MERGE INTO, DELETE FROM, CREATE TABLE, CREATE VIEW, CREATE OR, DROP TABLE, DROP VIEW',
  ),
);
const QUERY_STARTS = ['SELECT', 'WITH', '('];

export function outline(tokens: readonly Token[]): Outline {
  const verbAt = tokens[0]?.tag === 'WITH' ? indexAtTop(tokens, words('INSERT UPDATE DELETE MERGE')) : -1;
  const ctes = tokens.slice(0, Math.max(0, verbAt));
  const rest = tokens.slice(ctes.length);
  const found = outlineAfter(ctes, rest);
  return found.kind !== 'unfollowed' && holdsAnother(rest, found) ? { kind: 'unknown' } : found;
}

/** Whether the tokens that no parser sees hold a query or a statement, as they do after a missing semicolon. */
function holdsAnother(tokens: readonly Token[], found: Outline): boolean {
  const parsed = new Set('pieces' in found ? found.pieces.flat() : []);
  const verb = tokens[0]?.tag ?? '';
  // These name statements, as in GRANT CREATE TABLE TO x.
  const from =
    indexAtTop(tokens, PRIVILEGE_VERBS) >= 0 ? indexAtTop(tokens, ['TO', 'FROM']) + 1 : verb === 'SHOW' ? 2 : 1;
  const defines = verb === 'CREATE' && 'target' in found;
  return tokens.some(({ tag, depth }, index) => {
    if (index < Math.max(1, from) || depth > 0 || parsed.has(tokens[index] as Token)) return false;
    if (tag === 'SELECT' || (tag === 'FROM' && defines)) return true;
    return OPENINGS.has(`${tag} ${tokens[index + 1]?.tag ?? ''}`) || (tag === 'UPDATE' && isUpdate(tokens, index));
  });
}

function isUpdate(tokens: readonly Token[], index: number): boolean {
  return tokens[index + 2]?.tag === 'SET' && tokens[index - 1]?.tag !== 'THEN';
}

function outlineAfter(ctes: readonly Token[], tokens: readonly Token[]): Outline {
  const verb = tokens[0]?.tag ?? '';
  const before: Piece[] = ctes.length > 0 ? [[...ctes, 'SELECT 1']] : [];
  const at = pastWords(tokens, 1, 'OR REPLACE IGNORE ABORT FAIL ROLLBACK INTO OVERWRITE TABLE FROM TOP');
  const target = tokens[at];
  const rest = tokens.slice(at + 1);
  switch (verb) {
    case 'SELECT':
    case 'WITH':
    case '(':
      return query(tokens);
    case 'INSERT':
    case 'REPLACE':
    case 'UPSERT': {
      const isToFiles = rest[0]?.tag === "'" || (target?.tag === 'LOCAL' && rest[0]?.tag === 'DIRECTORY');
      const source = isToFiles ? undefined : inserted(rest);
      return source ? { kind: 'insert', target, pieces: [...before, ...source] } : { kind: 'unfollowed' };
    }
    case 'MERGE':
      return merge(target, rest, before);
    case 'UPDATE':
      return { kind: 'update', target, pieces: [...before, updated(tokens.slice(at))] };
    case 'DELETE':
    case 'TRUNCATE':
      return { kind: 'delete', target, pieces: verb === 'DELETE' ? [...before, deleted(tokens.slice(at))] : [] };
    case 'USE':
      return { kind: 'use', names: tokens.slice(1) };
    case 'CREATE':
    case 'ALTER':
    case 'DROP':
      return definition(verb, tokens);
    default:
      if (INERT.has(verb)) return queriesIn(tokens);
      return { kind: UNFOLLOWED_VERBS.has(verb) ? 'unfollowed' : 'unknown' };
  }
}

function pastWords(tokens: readonly Token[], from: number, list: string): number {
  const passed = words(list);
  let at = from;
  while (passed.includes(tokens[at]?.tag ?? '')) {
    at = tokens[at]?.tag === 'TOP' && tokens[at + 1]?.tag === '(' ? afterGroup(tokens, at + 1) : at + 1;
  }
  return at;
}

function query(tokens: readonly Token[]): Outline {
  const into = indexAtTop(tokens, ['INTO']);
  if (into < 0) return { kind: 'query', pieces: [tokens] };
  const at = pastWords(tokens, into + 1, 'TEMP TEMPORARY TABLE');
  const isTemporary = tokens.slice(into, at).some(({ tag }) => tag.startsWith('TEMP'));
  return { kind: 'table', target: tokens[at], isTemporary, pieces: [tokens.toSpliced(into, at + 1 - into)] };
}

/** Nothing where the rows come from a procedure or a file. */
function inserted(rest: readonly Token[]): Piece[] | undefined {
  const start = rest.findIndex(
    (token, index) =>
      token.depth === 0 && (['VALUES', 'EXEC', 'EXECUTE'].includes(token.tag) || startsQuery(rest, index)),
  );
  if (start < 0) return rest.length === 0 ? [['SELECT']] : undefined;
  if (indexAtTop(rest, ['EXEC', 'EXECUTE', 'INTO']) >= 0) return undefined;
  const source = rest.slice(start);
  return source[0]?.tag === 'VALUES' ? subqueries(source) : [source];
}

/** `WITH (…)` gives options, and a list in parentheses names columns. */
function startsQuery(tokens: readonly Token[], index: number): boolean {
  const [tag, next] = [tokens[index]?.tag, tokens[index + 1]?.tag];
  return tag === 'SELECT' || (tag === 'WITH' && next !== '(') || (tag === '(' && QUERY_STARTS.includes(next ?? ''));
}

/** A query that reads what the UPDATE does. Each side of an assignment is an item of it. */
function updated(tokens: readonly Token[]): Piece {
  const set = indexAtTop(tokens, ['SET']);
  if (set < 0) return ['SELECT', ...tokens, 'FROM'];
  const clause = indexAtTop(tokens, ['FROM', 'WHERE'], set);
  const end = clause < 0 ? tokens.length : clause;
  const from = tokens[end]?.tag === 'FROM' ? [] : ['FROM', ...tokens.slice(0, set)];
  const items = tokens.slice(set + 1, end).map((token) => (token.depth === 0 && token.tag === '=' ? ',' : token));
  return ['SELECT', ...items, ...from, ...tokens.slice(end)];
}

/** A query that reads what the DELETE does. */
function deleted(tokens: readonly Token[]): Piece {
  const from = indexAtTop(tokens, ['FROM']);
  if (from >= 0) return ['SELECT 1', ...tokens.slice(from)];
  return ['SELECT 1 FROM', ...tokens.map((token) => (token.depth === 0 && token.tag === 'USING' ? ',' : token))];
}

function merge(target: Token | undefined, rest: readonly Token[], before: readonly Piece[]): Outline {
  const using = indexAtTop(rest, ['USING']);
  const clauses = indexAtTop(rest, ['WHEN', 'REMOVE']);
  if (using < 0 || clauses < using) return { kind: 'unknown' };
  if (indexAtTop(rest, ['INTO']) >= 0) return { kind: 'unfollowed' };
  const join = ['SELECT 1 FROM (SELECT 1) AS merged INNER JOIN', ...rest.slice(using + 1, clauses)];
  return { kind: 'merge', target, pieces: [...before, join, ...subqueries(rest.slice(clauses))] };
}

function definition(verb: string, tokens: readonly Token[]): Outline {
  const at = indexAtTop(tokens.slice(0, 7), ['TABLE', 'VIEW', ...ROUTINES, ...INERT_OBJECTS]);
  const object = tokens[at]?.tag ?? '';
  if (INERT_OBJECTS.includes(object)) return { kind: 'ignored' };
  if (ROUTINES.includes(object)) {
    // A body that is a string, or that was not split off, is not read.
    const isRead = verb === 'DROP' || ['AS', 'BEGIN'].includes(tokens.at(-1)?.tag ?? '');
    return { kind: isRead ? 'ignored' : 'unfollowed' };
  }
  if (at < 0) return { kind: 'unfollowed' };
  const nameAt = pastWords(tokens, at + 1, 'IF NOT EXISTS');
  if (verb === 'DROP') {
    const names = tokens.filter((_, index) => index === nameAt || (index > nameAt && tokens[index - 1]?.tag === ','));
    return names.length > 0 ? { kind: 'drop', names } : { kind: 'unknown' };
  }
  const start = tokens.findIndex(
    (token, index) =>
      index > nameAt && token.depth === 0 && tokens[index - 1]?.tag === 'AS' && startsQuery(tokens, index),
  );
  const hasQuery = start >= 0;
  if (verb === 'ALTER' && !hasQuery) return { kind: 'unfollowed' };
  if (!hasQuery && (object === 'VIEW' || tokens.at(-1)?.tag === 'AS' || nameAt + 1 >= tokens.length))
    return { kind: 'unknown' };
  const modifiers = tokens.slice(1, at).map(({ tag }) => tag);
  // Options such as WITH NO SCHEMA BINDING may follow the query.
  const options = indexAtTop(tokens, ['WITH'], start + 1);
  const end = options >= 0 && ['NO', 'DATA', 'CHECK'].includes(tokens[options + 1]?.tag ?? '') ? options : undefined;
  return {
    kind: object === 'TABLE' ? 'table' : modifiers.includes('MATERIALIZED') ? 'materialized view' : 'view',
    target: tokens[nameAt],
    isTemporary: modifiers.includes('TEMP') || modifiers.includes('TEMPORARY'),
    pieces: hasQuery ? [tokens.slice(start, end)] : [],
  };
}

function queriesIn(tokens: readonly Token[]): Outline {
  const cursor = tokens.findIndex((token, index) => token.tag === 'FOR' && startsQuery(tokens, index + 1));
  const pieces = cursor >= 0 ? [tokens.slice(cursor + 1)] : subqueries(tokens);
  if (pieces.length > 0) return { kind: 'query', pieces };
  const isPrivilege = PRIVILEGE_VERBS.includes(tokens[0]?.tag ?? '');
  const holdsStatement = !isPrivilege && indexAtTop(tokens, words('SELECT INSERT UPDATE DELETE MERGE')) >= 0;
  return { kind: holdsStatement ? 'unfollowed' : 'ignored' };
}

/** The outermost queries in parentheses. */
function subqueries(tokens: readonly Token[]): Piece[] {
  const pieces: Piece[] = [];
  for (let index = 0; index < tokens.length; index++) {
    if (tokens[index]?.tag !== '(' || !['SELECT', 'WITH'].includes(tokens[index + 1]?.tag ?? '')) continue;
    const end = afterGroup(tokens, index);
    pieces.push(tokens.slice(index + 1, end - 1));
    index = end - 1;
  }
  return pieces;
}
