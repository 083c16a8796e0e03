// CREATE and ALTER for tables and views.
import type { AlterAction, InsertTarget, ObjectName, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { readsOf } from '../alter';
import { atStatementEnd, isQueryInParentheses } from '../boundaries';
import { atConstraint, columnDefinition, Constraints, tableElement, tableElements } from '../columns';
import { filledBy } from '../common/inserts';
import { touching } from '../common/nodes';
import { mention } from '../common/statements';
import { Definition, finish, type Heading, lacksTypes } from '../create';
import { passOver, step } from '../ignored';
import { acceptPhrase, append, listOf, oneOrList } from '../lists';
import { anyWord } from '../names';
import { selectStar } from '../queries';
import { tableRead } from '../relations';
import { ifExists, ifNotExists } from '../storage';
import { objectName } from './names';
import { query } from './queries';
import { storageClause } from './storage';

const PARTS = phrases('PARTITION, PARTITIONS, SUBPARTITION, SUBPARTITIONS');

/** Changes that leave the columns, and all that reads them, as they are. */
const NEUTRAL_ACTIONS = [
  ...['ADD', 'DROP', 'MODIFY', 'RENAME'].flatMap((verb) => PARTS.map((part) => `${verb} ${part}`)),
  ...phrases(`
    RENAME CONSTRAINT, DROP UNUSED, DROP COLUMNS, DROP SUPPLEMENTAL, DROP PERIOD, DROP CLUSTERING, ADD OVERFLOW,
    ADD CLUSTERING, MODIFY LOB, MODIFY DEFAULT, MODIFY NESTED, MODIFY CLUSTERING, MODIFY NONPARTITIONED, SET INTERVAL,
    SET PARTITIONING, SET SUBPARTITION, SET STORE, MOVE, SPLIT, MERGE, TRUNCATE, COALESCE, SHRINK, ALLOCATE, DEALLOCATE,
    UPGRADE, MINIMIZE, NOMINIMIZE, COMPILE, RECOMPILE, CONSIDER FRESH, EDITIONABLE, NONEDITIONABLE, LOCATION, ACCESS,
    ENABLE, DISABLE`),
].map(words);

/** These leave the columns alone too, but another change may follow them. */
const CONSTRAINT_CHANGES = phrases('CONSTRAINT, PRIMARY KEY, UNIQUE')
  .flatMap((key) => [`DROP ${key}`, `MODIFY ${key}`])
  .map(words);

const DROP_OPTIONS = phrases('CASCADE CONSTRAINTS, INVALIDATE, ONLINE, CHECKPOINT <number>, CHECKPOINT').map(words);

/** From after TABLE or VIEW. */
export function tableDefinition(p: Parser, head: Heading): StatementBody | undefined {
  const isConditional = ifNotExists(p);
  const name = objectName(p);
  if (name === undefined) return undefined;
  if (p.at('OF') || p.atPair('FOR', 'EXCHANGE')) return withBorrowedColumns(p, head, name);
  const definition = new Definition();
  const { columns, constraints } = definition;
  if (p.acceptAll('SHARING', '=')) {
    p.accept('EXTENDED');
    anyWord(p);
  }
  if (p.at('(') && !isQueryInParentheses(p, 0)) append(columns, tableElements(p, constraints));
  while (!p.hasFailed() && storageClause(p, constraints));

  if (p.accept('AS')) definition.source = { kind: 'query', query: query(p) };
  else if (head.object !== 'table' || columns.length === 0) p.fail('AS');
  else if (lacksTypes(head, definition) && constraints.foreignKeys.length === 0 && !columns.some((c) => c.generated))
    p.fail('a type for each column, or AS and a query');
  return finish(head, name, definition, isConditional);
}

/** `OF type`, or `FOR EXCHANGE WITH TABLE t`. */
function withBorrowedColumns(p: Parser, head: Heading, name: ObjectName): StatementBody {
  const definition = new Definition();
  const isLike = p.acceptAll('FOR', 'EXCHANGE', 'WITH', 'TABLE');
  if (!isLike) p.expect('OF');
  const table = objectName(p);
  while (!p.hasFailed() && !p.atTerminator() && !(p.at('AS') && isQueryInParentheses(p, 1))) step(p);
  if (p.accept('AS')) query(p);
  if (!isLike || !table)
    return { kind: 'unfollowed', message: 'The columns here are the attributes of an object type, which is not read.' };
  definition.source = { kind: 'like', table: tableRead(p, table).name };
  return finish(head, name, definition, false);
}

/** From after the kind of object. */
export function alterTable(p: Parser): StatementBody | undefined {
  ifExists(p);
  const table = objectName(p);
  if (table === undefined) return undefined;
  if (p.accept('EXCHANGE')) return exchange(p, table);
  const actions: AlterAction[] = [];
  do append(actions, alteration(p, table));
  while (!p.hasFailed() && !atStatementEnd(p));
  return actions.length > 0 ? { kind: 'alter', table, actions } : mention('ALTER', table);
}

/** The rows of a partition and of a table change places. */
function exchange(p: Parser, table: ObjectName): StatementBody | undefined {
  p.expectAny('PARTITION', 'SUBPARTITION');
  p.accept('FOR');
  step(p);
  const other = p.expectAll('WITH', 'TABLE') ? objectName(p) : undefined;
  passOver(p);
  const fill = (target: ObjectName, source: ObjectName): InsertTarget =>
    filledBy(target, selectStar(tableRead(p, source), { start: source.end, end: source.end }, source));
  return other && { kind: 'insert', targets: [fill(table, other), fill(other, table)] };
}

function alteration(p: Parser, table: ObjectName): readonly AlterAction[] {
  if (acceptPhrase(p, NEUTRAL_ACTIONS)) passOver(p);
  else if (acceptPhrase(p, CONSTRAINT_CHANGES)) passOverChange(p);
  else if (p.accept('ADD')) return oneOrList(p, addition).flat();
  else if (p.accept('MODIFY')) return oneOrList(p, modification).flat();
  else if (p.accept('DROP') || p.acceptAll('SET', 'UNUSED')) return dropColumns(p);
  else if (p.accept('RENAME')) return listOf(p.accept('COLUMN') ? renameColumn(p) : renameTo(p, table));
  else if (!storageClause(p, new Constraints())) p.fail('ADD, MODIFY, DROP, RENAME or another change');
  return NONE;
}

function passOverChange(p: Parser): void {
  const atChange = (): boolean => ['ADD', 'DROP', 'MODIFY'].includes(p.token.tag) && p.peek(1).tag !== 'INDEX';
  while (!p.hasFailed() && !atStatementEnd(p) && !atChange()) step(p);
}

function addition(p: Parser): readonly AlterAction[] {
  const constraints = new Constraints();
  const column = tableElement(p, constraints);
  if (column === undefined) return readsOf(constraints);
  if (!column.type && !column.generated && constraints.foreignKeys.length === 0) p.fail('a type');
  constraints.add(listOf(column.generated));
  return [{ kind: 'add', column, position: undefined }, ...readsOf(constraints)];
}

function modification(p: Parser): readonly AlterAction[] | undefined {
  if (atConstraint(p)) return addition(p);
  const constraints = new Constraints();
  const column = columnDefinition(p, constraints);
  if (column === undefined) return undefined;
  const { name, type } = column;
  return [{ ...touching(name), type }, ...readsOf(constraints)];
}

function dropColumns(p: Parser): readonly AlterAction[] {
  if (!p.at('(')) p.expect('COLUMN');
  const columns = oneOrList(p, anyWord);
  while (acceptPhrase(p, DROP_OPTIONS));
  return columns.map((column) => ({ kind: 'drop', column }));
}

function renameColumn(p: Parser): AlterAction | undefined {
  const column = anyWord(p);
  const to = p.expect('TO') ? anyWord(p) : undefined;
  return column && to && { kind: 'rename', column, to };
}

/** From TO on. The table stays in its schema. */
export function renameTo(p: Parser, table: ObjectName): AlterAction | undefined {
  const to = p.expect('TO') ? objectName(p) : undefined;
  if (to === undefined) return undefined;
  const schema = to.parts.length > 1 ? NONE : table.parts.slice(0, -1);
  const implied = schema.map((part) => ({ ...part, start: to.start, end: to.start }));
  return { kind: 'rename-table', to: { ...to, parts: [...implied, ...to.parts] } };
}
