// ALTER TABLE and RENAME TABLE.
import type { AlterAction, Assignment, ColumnDefinition, ObjectName, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { columnPosition, reading, readsOf, renameColumn } from '../alter';
import { atCertainStatement } from '../boundaries';
import { columnDefinition, Constraints, tableElement } from '../columns';
import { restOfChange } from '../common/clauses';
import { touching } from '../common/nodes';
import { mention, several } from '../common/statements';
import { Definition } from '../create';
import { expression } from '../expressions';
import { ignore, passOver } from '../ignored';
import { acceptPhrase, append, commaList, parenthesizedList } from '../lists';
import { anyWord, objectName, sourceName } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { sortKeys } from '../windows';
import { keyActions, tableOption } from './tables';
import { formulaOf, impliedUpdate } from '../common/formulas';
import { lockWait } from './writes';

/** Changes that leave the columns as they are, and end at a comma. */
const NEUTRAL = phrases(`
  DROP INDEX, DROP KEY, DROP PRIMARY KEY, DROP FOREIGN KEY, DROP CHECK, DROP CONSTRAINT, DROP PERIOD FOR,
  DROP SYSTEM VERSIONING, ADD SYSTEM VERSIONING, ALTER INDEX, ALTER KEY, ALTER CHECK, ALTER CONSTRAINT, RENAME INDEX,
  RENAME KEY, ENABLE KEYS, DISABLE KEYS, CONVERT TO, DISCARD TABLESPACE, IMPORT TABLESPACE, FORCE, WITH VALIDATION,
  WITHOUT VALIDATION, REMOVE PARTITIONING, UPGRADE PARTITIONING, SECONDARY_LOAD, SECONDARY_UNLOAD`).map(words);

const PARTITION_VERBS = new Set(
  words('ADD DROP DISCARD IMPORT TRUNCATE COALESCE REORGANIZE ANALYZE CHECK OPTIMIZE REBUILD REPAIR'),
);

type Action = AlterAction | { readonly kind: 'compute'; readonly formula: Assignment };

/** From after TABLE. */
export function alterTable(p: Parser): StatementBody | undefined {
  ifExists(p);
  const table = objectName(p);
  if (table === undefined) return undefined;
  lockWait(p);
  const actions: Action[] = [];
  do {
    if (atRowMove(p)) return rowMove(p, table);
    append(actions, change(p));
  } while (p.accept(',') || (!p.hasFailed() && (p.atPair('PARTITION', 'BY') || p.atPair('REMOVE', 'PARTITIONING'))));
  const bodies = steps(table, actions);
  if (reusesName(actions)) {
    p.notes.tables.push(table);
    bodies.push({
      kind: 'unfollowed',
      message: "Columns take over each other's names here, so which is which afterwards is not known.",
    });
  }
  return several(p, bodies) ?? mention('ALTER', table);
}

/** The renames of one statement happen at once, but are followed in turn. */
function reusesName(actions: readonly Action[]): boolean {
  const given = new Set<string>();
  for (const action of actions) {
    if (action.kind !== 'rename') continue;
    if (given.has(action.column.key)) return true;
    given.add(action.to.key);
  }
  return false;
}

/** Keys and formulas name the columns as the whole statement leaves them, so they come after the other changes. */
function steps(table: ObjectName, actions: readonly Action[]): StatementBody[] {
  const altering = (chosen: readonly AlterAction[]): StatementBody[] =>
    chosen.length > 0 ? [{ kind: 'alter', table, actions: chosen }] : [];
  const formulas = actions.flatMap((action) => (action.kind === 'compute' ? action.formula : []));
  return [
    ...altering(
      actions.filter((action) => action.kind !== 'compute' && action.kind !== 'read' && action.kind !== 'rename-table'),
    ),
    ...altering(actions.filter((action) => action.kind === 'read').flatMap(keyActions)),
    ...(formulas.length > 0 ? [impliedUpdate(table, formulas, table.start)] : NONE),
    ...altering(actions.filter((action) => action.kind === 'rename-table')),
  ];
}

function computing(column: ColumnDefinition): readonly Action[] {
  return formulaOf(column).map((formula) => ({ kind: 'compute', formula }));
}

function atRowMove(p: Parser): boolean {
  return p.atPair('EXCHANGE', 'PARTITION') || p.atPair('CONVERT', 'PARTITION') || p.atPair('CONVERT', 'TABLE');
}

function rowMove(p: Parser, table: ObjectName): StatementBody {
  p.advance();
  if (p.accept('PARTITION') && anyWord(p)) p.expectAny('WITH', 'TO');
  p.notes.tables.push(table);
  if (p.expect('TABLE')) sourceName(p);
  passOver(p);
  return { kind: 'unfollowed', message: 'The rows that move between a partition and a table are not followed.' };
}

function change(p: Parser): readonly Action[] {
  if (p.atAny(PARTITION_VERBS) && p.peek(1).tag === 'PARTITION') {
    passOver(p);
  } else if (acceptPhrase(p, NEUTRAL)) {
    restOfChange(p);
  } else if (p.acceptAll('ORDER', 'BY')) {
    return reading(sortKeys(p));
  } else {
    return columnChange(p) ?? options(p);
  }
  return NONE;
}

function columnChange(p: Parser): readonly Action[] | undefined {
  const verb = p.token.tag;
  if (atCertainStatement(p) || !p.acceptAny('ADD', 'DROP', 'MODIFY', 'CHANGE', 'ALTER', 'RENAME')) return undefined;
  if (!p.accept('COLUMN') && verb === 'RENAME') return renameTo(p);
  if (!ifExists(p)) ifNotExists(p);
  switch (verb) {
    case 'ADD':
      return p.at('(') ? parenthesizedList(p, addition).flat() : addition(p);
    case 'DROP': {
      const column = anyWord(p);
      p.acceptAny('RESTRICT', 'CASCADE');
      return column ? [{ kind: 'drop', column }] : NONE;
    }
    case 'RENAME':
      return renameColumn(p) ?? NONE;
    case 'ALTER':
      return columnSetting(p);
    default:
      return redefinition(p, verb === 'CHANGE');
  }
}

function renameTo(p: Parser): readonly AlterAction[] {
  p.acceptAny('TO', 'AS');
  const to = objectName(p);
  return to ? [{ kind: 'rename-table', to }] : NONE;
}

function addition(p: Parser): readonly Action[] {
  const constraints = new Constraints();
  const column = typed(p, tableElement(p, constraints));
  return column
    ? [{ kind: 'add', column, position: columnPosition(p) }, ...computing(column), ...readsOf(constraints)]
    : readsOf(constraints);
}

function typed(p: Parser, column: ColumnDefinition | undefined): ColumnDefinition | undefined {
  if (column && column.type === undefined) p.fail('a type');
  return column;
}

/** `MODIFY a INT`, or `CHANGE a b INT`. */
function redefinition(p: Parser, renames: boolean): readonly Action[] {
  const old = renames ? anyWord(p) : undefined;
  const defined = typed(p, columnDefinition(p, new Constraints()));
  if (defined === undefined) return NONE;
  const { name, type, comment } = defined;
  const column = old ?? name;
  const actions: Action[] = [{ kind: 'change', column, type, comment, position: columnPosition(p) }];
  if (column.key !== name.key) actions.push({ kind: 'rename', column, to: name });
  return actions.concat(computing(defined));
}

function columnSetting(p: Parser): readonly AlterAction[] {
  const column = anyWord(p);
  if (p.acceptAll('SET', 'DEFAULT')) expression(p);
  else if (p.accept('SET')) p.expectAny('DEFAULT', 'VISIBLE', 'INVISIBLE');
  else p.expectAll('DROP', 'DEFAULT');
  return column ? [touching(column)] : NONE;
}

function options(p: Parser): readonly AlterAction[] {
  const definition = new Definition();
  if (!tableOption(p, definition)) p.fail('ADD, DROP, MODIFY, CHANGE, RENAME or another change');
  while (tableOption(p, definition));
  return reading(definition.constraints.expressions);
}

/** `RENAME TABLE a TO b, c TO a` is done from left to right. */
export function rename(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag === 'USER') return ignore(p);
  p.advance();
  if (!p.accept('TABLES') && !p.expect('TABLE')) return undefined;
  ifExists(p);
  return several(p, commaList(p, renaming));
}

function renaming(p: Parser): StatementBody | undefined {
  const table = objectName(p);
  lockWait(p);
  const to = table && p.expect('TO') ? objectName(p) : undefined;
  return table && to && { kind: 'alter', table, actions: [{ kind: 'rename-table', to }] };
}
