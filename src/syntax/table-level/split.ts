import type { TableLevelName } from '../../model/dialect-name';
import { words } from '../dialects/dialect';
import type { Token } from './tokens';

const OPENERS = new Set(
  words(`
    ALTER BEGIN BREAK CLOSE COMMIT CONTINUE CREATE DEALLOCATE DECLARE DELETE DROP ELSE END EXEC EXECUTE FETCH GRANT IF
    INSERT MERGE OPEN PRINT RAISERROR RETURN REVOKE ROLLBACK SELECT SET THROW TRUNCATE UPDATE USE WHILE WITH`),
);
/** A statement cannot end with one of these, so whatever follows goes on with it. */
const UNFINISHED = new Set(words('UNION ALL EXCEPT INTERSECT THEN FOR OR ON AFTER OF , ROW ROWS GRANT REVOKE DENY'));
const VERBS = ['SELECT', 'INSERT', 'UPDATE', 'DELETE', 'MERGE'];

/** No statement is empty. In Transact-SQL, those inside a procedure or a block come out one by one. */
export function splitStatements(tokens: readonly Token[], name: TableLevelName): Token[][] {
  const statements: Token[][] = [];
  let current: Token[] = [];
  let top = new Set<string>();
  for (const [index, token] of tokens.entries()) {
    const { tag, depth } = token;
    const isOpening =
      name === 'transactsql' ? depth === 0 && opens(tokens, index, current, top) : opensBody(current, top);
    if (tag === ';' || isOpening) [current, top] = [[], new Set()];
    if (tag === ';') continue;
    if (current.push(token) === 1) statements.push(current);
    if (depth === 0) top.add(tag);
  }
  return statements;
}

/** The first statement in the body of a trigger or procedure has no semicolon before it. */
function opensBody(current: readonly Token[], top: ReadonlySet<string>): boolean {
  return current.at(-1)?.tag === 'BEGIN' && (top.has('TRIGGER') || top.has('PROCEDURE'));
}

/** Transact-SQL needs no semicolons. `top` holds the tags of the current statement that are inside nothing. */
function opens(tokens: readonly Token[], index: number, current: readonly Token[], top: ReadonlySet<string>): boolean {
  const [tag = '', next, afterNext] = tokens.slice(index, index + 3).map((token) => token.tag);
  const [first, previous = ''] = [current[0]?.tag, current.at(-1)?.tag];
  if (!OPENERS.has(tag) || UNFINISHED.has(previous)) return false;
  const awaitsVerb = first === 'WITH' && !VERBS.some((verb) => top.has(verb));
  const isView = top.has('VIEW') || (first === 'CREATE' && top.has('TABLE'));
  switch (tag) {
    case 'WITH':
      return next !== '(' && (afterNext === 'AS' || afterNext === '(') && !(isView && previous === 'AS');
    case 'SELECT':
      if (top.has('INSERT') && first !== 'CREATE') return top.has('SELECT') || top.has('VALUES');
      return (
        !awaitsVerb && !(isView && (previous === 'AS' || (top.has('WITH') && !top.has('SELECT') && top.has('AS'))))
      );
    case 'SET':
      return !(
        previous === 'UPDATE' ||
        previous === 'DELETE' ||
        (top.has('UPDATE') && !top.has('SET') && first !== 'CREATE')
      );
    case 'ALTER':
    case 'DROP':
      return first !== 'ALTER' || ['TABLE', 'VIEW'].includes(next ?? '');
    case 'IF':
      return !(next === 'EXISTS' && afterNext !== '(');
    case 'EXEC':
    case 'EXECUTE':
      return next !== 'AS' && !(first === 'INSERT' && !top.has('SELECT') && !top.has('VALUES'));
    default:
      return !awaitsVerb;
  }
}
