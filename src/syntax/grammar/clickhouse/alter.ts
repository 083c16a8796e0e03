// ALTER TABLE. One statement may change columns, rewrite rows and move partitions.
import type { AlterAction, ColumnDefinition, ColumnPosition, ObjectName, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { reading, readsOf } from '../alter';
import { atStatementEnd, isWord } from '../boundaries';
import { columnNamed, Constraints } from '../columns';
import { touching } from '../common/nodes';
import { mention, several } from '../common/statements';
import { viewOf } from '../create';
import { expression } from '../expressions';
import { step } from '../ignored';
import { acceptPhrase, append, parenthesized } from '../lists';
import { stringConstant } from '../literals';
import { nameOf } from '../names';
import { tableRead } from '../relations';
import { ifExists, ifNotExists } from '../storage';
import { atNextChange, columnDefinitions, expiry, otherElement, sortingKey } from './columns';
import { deleteOf, inPartition, partition, updateOf, updating } from './mutations';
import { clusteredName, dottedWord, objectName } from './names';
import { outputClauses } from './settings';
import { fillingByName, rowsFor } from './tables';

/** Changes that leave the columns, and all that reads them, as they are. */
const NEUTRAL_CHANGES = phrases(`
  DROP INDEX, DROP PROJECTION, DROP CONSTRAINT, DROP STATISTICS, DROP PARTITION, DROP PART, DROP DETACHED, ADD STATISTICS,
  MODIFY STATISTICS, MODIFY SETTING, MODIFY REFRESH, MODIFY SQL, MODIFY DEFINER, RESET SETTING, REMOVE, MATERIALIZE,
  CLEAR, DETACH, FORGET, FETCH, FREEZE, UNFREEZE, MOVE PART, ATTACH PART, APPLY, REWRITE, UNLOCK`).map(words);

class Changes {
  readonly actions: AlterAction[] = [];
  readonly others: StatementBody[] = [];

  constructor(readonly table: ObjectName) {}
}

/** From after TABLE. */
export function alterTable(p: Parser): StatementBody | undefined {
  const table = clusteredName(p);
  if (table === undefined) return undefined;
  const changes = new Changes(table);
  const one = (): undefined => void change(p, changes);
  do {
    if (p.at('(')) parenthesized(p, one);
    else one();
  } while (!p.hasFailed() && p.accept(','));
  outputClauses(p);
  const { actions, others } = changes;
  return (
    several(p, actions.length > 0 ? [{ kind: 'alter', table, actions }, ...others] : others) ?? mention('ALTER', table)
  );
}

function change(p: Parser, changes: Changes): boolean {
  const { table, actions, others } = changes;
  if (p.accept('UPDATE')) others.push(updateOf(p, table));
  else if (p.accept('DELETE')) others.push(deleteOf(p, table));
  else if (p.acceptAll('MODIFY', 'QUERY')) append(others, newQuery(p, table));
  else if (p.peek(1).tag === 'COLUMN') columnChange(p, changes);
  else if (p.acceptAll('MODIFY', 'ORDER', 'BY')) append(actions, reading(sortingKey(p)));
  else if (p.acceptAll('MODIFY', 'SAMPLE', 'BY')) append(actions, reading([expression(p)]));
  else if (p.acceptAll('MODIFY', 'TTL')) append(actions, reading(expiry(p)));
  else if (p.acceptAll('MODIFY', 'COMMENT') || p.accept('COMMENT'))
    others.push({ kind: 'comment', table, column: undefined, comment: stringConstant(p) });
  else if (p.peek(1).tag === 'PARTITION' && p.acceptAny('ATTACH', 'REPLACE', 'MOVE'))
    append(others, partitionCopy(p, table));
  else if (acceptPhrase(p, NEUTRAL_CHANGES)) passOverChange(p);
  else if (p.accept('ADD')) append(actions, addElement(p));
  else p.fail('ADD, DROP, MODIFY, UPDATE, DELETE or another change');
  return true;
}

/** A comma ends it only if another change follows. */
function passOverChange(p: Parser): void {
  while (!p.hasFailed() && !atStatementEnd(p) && !p.at(')') && !atNextChange(p)) step(p);
}

function newQuery(p: Parser, view: ObjectName): StatementBody[] {
  const message = 'If this view fills a table with TO, that table is not linked to the new query.';
  return [
    { ...viewOf(p, view, 'persistent'), object: 'materialized view', alters: true },
    { kind: 'unfollowed', message },
  ];
}

/** From PARTITION on. Rows go from one table to another only with FROM or TO TABLE. */
function partitionCopy(p: Parser, table: ObjectName): readonly StatementBody[] {
  p.advance();
  partition(p);
  const isSource = p.acceptAll('TO', 'TABLE');
  if (!isSource && !p.accept('FROM')) {
    passOverChange(p);
    return NONE;
  }
  const other = objectName(p);
  if (other === undefined) return NONE;
  return [fillingByName(isSource ? other : table, rowsFor(NONE, tableRead(p, isSource ? table : other)))];
}

function addElement(p: Parser): readonly AlterAction[] {
  const constraints = new Constraints();
  if (!otherElement(p, constraints)) p.fail('COLUMN, INDEX, PROJECTION or CONSTRAINT');
  position(p);
  return readsOf(constraints);
}

/** From the verb before COLUMN on. */
function columnChange(p: Parser, changes: Changes): void {
  const verb = p.token.tag;
  if (!p.expectAny('ADD', 'DROP', 'MODIFY', 'ALTER', 'RENAME', 'COMMENT', 'CLEAR', 'MATERIALIZE')) return;
  p.advance();
  if (!ifExists(p)) ifNotExists(p);
  if (verb === 'ADD') {
    addColumn(p, changes);
    return;
  }
  const column = dottedWord(p);
  if (column === undefined) return;
  const { actions } = changes;
  const unchanged = touching(column);
  if (verb === 'DROP') {
    actions.push({ kind: 'drop', column });
  } else if (verb === 'RENAME') {
    const to = p.expect('TO') ? dottedWord(p) : undefined;
    if (to) actions.push({ kind: 'rename', column, to });
  } else if (verb === 'COMMENT') {
    actions.push({ ...unchanged, comment: stringConstant(p) });
  } else if (verb === 'CLEAR' || verb === 'MATERIALIZE') {
    inPartition(p);
    append(actions, reading([nameOf(column)]));
  } else if (isWord(p, 1) && p.acceptAny('REMOVE', 'MODIFY', 'RESET')) {
    passOverChange(p);
    actions.push(unchanged);
  } else {
    const constraints = new Constraints();
    const defined = p.at('FIRST') || p.at('AFTER') ? undefined : columnNamed(p, column, constraints);
    actions.push({ ...unchanged, type: defined?.type, comment: defined?.comment, position: position(p) });
    if (defined) noteValue(defined, constraints, changes);
  }
}

function addColumn(p: Parser, changes: Changes): void {
  const constraints = new Constraints();
  const columns = columnDefinitions(p, constraints);
  let after = position(p);
  for (const column of columns) {
    if (!(column.type ?? column.default ?? column.generated)) p.fail('a type');
    changes.actions.push({ kind: 'add', column, position: after });
    after &&= column.name;
    noteValue(column, constraints, changes);
  }
}

/** The expression of a column is one more source of its values. A constant default is no write. */
function noteValue(column: ColumnDefinition, constraints: Constraints, { table, actions, others }: Changes): void {
  append(actions, readsOf(constraints));
  const { name, generated, default: fallback, start, end } = column;
  const value = generated ?? (fallback?.kind === 'literal' ? undefined : fallback);
  if (value) others.push(updating(table, [{ targets: [[name]], value, start, end }]));
}

function position(p: Parser): ColumnPosition {
  if (p.accept('FIRST')) return 'first';
  return p.accept('AFTER') ? dottedWord(p) : undefined;
}
