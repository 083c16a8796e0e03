// One sync of Oracle, from any source of rows.
import { UserError } from '../../model/user-error';
import type { Collection } from '../core/collection';
import type { Sync } from '../core/connector';
import { Database } from '../core/database/database';
import { Views } from '../core/database/views';
import { observeCursorCache } from './cursor-cache';
import { readDictionary, unitKey, unitOf } from './dictionary';
import type { RowSource } from './relations';
import { StoredCode } from './stored-code';
import { PUBLIC } from './synonyms';

const BY_DEPENDENCY = "Oracle's dependencies, since the view's text could not be read in full";
const NOTHING_FOUND =
  'Nothing that was read touches a table that the code names. Check that ALL_VIEWS, ALL_MVIEWS, ALL_DEPENDENCIES, ALL_SOURCE and GV$SQL show them to this user, which SELECT_CATALOG_ROLE ensures. --catalog SCHEMA keeps all of a schema.';

/** `ownSchema` is that of the session, where there is one. */
export async function readLineage(
  source: RowSource,
  sync: Sync,
  collection: Collection,
  ownSchema?: string,
): Promise<void> {
  const { dictionary, synonyms, dependents } = await readDictionary(source, collection);
  const database = new Database(sync, collection, dictionary, {
    dialect: 'oracle',
    fold: (name) => name.toUpperCase(),
    homeOf(name) {
      const [only, other] = dictionary.named(name);
      const nearest = [ownSchema, PUBLIC].find((schema) => schema !== undefined && synonyms.isIn(schema, name));
      return nearest ?? (other ? undefined : only?.parts[0]);
    },
    synonymsOf: (table) => synonyms.leadingTo(table),
    declareSynonyms: (words, schema) => synonyms.declare(words, schema),
  });

  await new Views(database, ({ parts }) =>
    (dependents.get(unitKey(unitOf(...parts, 'VIEW')))?.tables ?? []).map((from) => ({ from, via: BY_DEPENDENCY })),
  ).observe();
  await new StoredCode(source, database, dependents).observe();
  await observeCursorCache(source, database);
  database.finish();

  if (collection.observations.size > 0) return;
  const [cause] = collection.warnings;
  if (!collection.isComplete && dictionary.tables().length === 0)
    throw new UserError(`No lineage could be read from Oracle. ${cause}`);
  collection.warn(NOTHING_FOUND);
}
