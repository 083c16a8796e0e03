// Reads pg_catalog. information_schema would hide the views that a role does not own, and columns it cannot read.
import { isUserError, type UserError } from '../../model/user-error';
import type { Collection } from '../core/collection';
import { type Dictionary, tableIn } from '../core/database/dictionary';
import type { Session } from './session';

export interface Place {
  readonly catalog: string | undefined;
  /** The schemas in which a name with no schema is looked for. */
  readonly searchPath: readonly string[];
}

const IN_USER_SCHEMA = "n.nspname !~ '^pg_' AND n.nspname <> 'information_schema'";

const VIEWS = `
SELECT n.nspname, c.relname, pg_get_viewdef(c.oid)
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('v', 'm') AND ${IN_USER_SCHEMA}
ORDER BY 1, 2`;

const COLUMNS = `
SELECT n.nspname, c.relname, a.attname, a.attnum, format_type(a.atttypid, a.atttypmod)
FROM pg_attribute a JOIN pg_class c ON c.oid = a.attrelid JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'f', 'v', 'm') AND a.attnum > 0 AND NOT a.attisdropped AND ${IN_USER_SCHEMA}
ORDER BY 1, 2`;

/** Printing a view waits for any migration that holds one of its tables. */
const LOCK_WAIT = '10s';

export async function readCatalog(session: Session, collection: Collection, dictionary: Dictionary): Promise<Place> {
  const run = (sql: string): ReturnType<Session['query']> => session.query("read the session's settings", sql);
  const [[catalog] = []] = await run('SELECT pg_catalog.current_database()');
  const path = await run('SELECT pg_catalog.unnest(pg_catalog.current_schemas(false))');
  // With no other schema on the path, the server prints every table of a view with its schema.
  await run('SET LOCAL search_path = pg_catalog');
  await run(`SET LOCAL lock_timeout = '${LOCK_WAIT}'`);

  const failures: UserError[] = [];
  const read = async (doing: string, sql: string, use: (row: (string | undefined)[]) => void): Promise<boolean> => {
    await run('SAVEPOINT reading');
    try {
      for await (const rows of (await session.open(doing, sql)).batches())
        for (const row of rows) use(row.map((cell) => cell ?? undefined));
      return true;
    } catch (error) {
      if (!isUserError(error)) throw error;
      await run('ROLLBACK TO reading').catch(() => Promise.reject(error));
      collection.miss(error.message);
      failures.push(error);
      return false;
    }
  };
  const hasColumns = await read('read the columns', COLUMNS, ([schema = '', table = '', name = '', position, type]) =>
    dictionary.addColumn(tableIn(schema, table), Number(position), { name, type }),
  );
  if (!hasColumns) dictionary.discardColumns();
  await read('read the definitions of views', VIEWS, ([schema = '', name = '', text]) =>
    dictionary.addView({ table: tableIn(schema, name), text, schema: 'pg_catalog' }),
  );
  const [, ofBoth] = failures;
  if (ofBoth) throw ofBoth;

  // The path leaves out a schema that the role may not use, though the code's own role will find its tables.
  return { catalog: catalog ?? undefined, searchPath: [...path.flatMap(([schema]) => schema ?? []), 'public'] };
}
