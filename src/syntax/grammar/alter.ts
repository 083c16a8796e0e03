// ALTER, DROP and COMMENT ON.
import type { AlterAction, ColumnPosition, Expression, Identifier, Path, StatementBody } from '../ast';
import { Tag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atCertainStatement, atStatementEnd, isWord } from './boundaries';
import {
  atComment,
  atConstraint,
  clusterKeys,
  columnNamed,
  constraint,
  Constraints,
  mask,
  rowFilter,
  tableElements,
} from './columns';
import { viewOf } from './create';
import { expression } from './expressions';
import { passOver } from './ignored';
import { append, bareOrList, commaList, parenthesizedList, type Rule } from './lists';
import { stringConstant } from './literals';
import { anyWord, identifier, nameOf, objectName, path } from './names';
import { ifExists, ifNotExists, propertyList } from './storage';
import { dataType } from './types';
import { phrases, words } from '../dialects/dialect';

/** Changes that leave the columns, and all that reads them, as they are. */
const NEUTRAL_ACTIONS = phrases(`
  ADD PARTITION, ADD IF NOT EXISTS PARTITION, ADD SCHEDULE, ADD TRIGGER, ALTER SCHEDULE, ALTER TRIGGER, DROP PARTITION,
  DROP IF EXISTS PARTITION, DROP CONSTRAINT, DROP PRIMARY KEY, DROP FOREIGN KEY, DROP FEATURE, DROP ROW FILTER,
  DROP SCHEDULE, DROP TRIGGER, DROP IDENTIFIER FIELDS, DROP BRANCH, DROP TAG, CREATE BRANCH, CREATE TAG,
  REPLACE PARTITION, RENAME TO PARTITION, RECOVER PARTITIONS, SET LOCATION, SET SERDE, SET SERDEPROPERTIES,
  SET FILEFORMAT, SET TAGS, SET OWNER, SET MANAGED, SET EXTERNAL, SET IDENTIFIER FIELDS, UNSET, OWNER TO,
  ENABLE PREDICTIVE, DISABLE PREDICTIVE, INHERIT PREDICTIVE, DEFAULT COLLATION, WITH SCHEMA, WRITE`).map(words);

const ANY_CHANGE = 'ADD, ALTER, DROP, RENAME, SET or another change';

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  const table = tableKind(p) ? objectName(p) : undefined;
  if (table === undefined) return undefined;
  const neutral: StatementBody = { kind: 'ignored', mention: { verb: 'ALTER', table, columns: NONE } };
  if (p.accept('AS')) {
    if (!p.at(Tag.string)) return { ...viewOf(p, table, 'persistent'), alters: true };
    p.advance();
    return neutral;
  }
  if (p.accept('PARTITION')) parenthesizedList(p, expression);
  if (atOtherStatement(p)) {
    p.fail(ANY_CHANGE);
    return undefined;
  }
  if (NEUTRAL_ACTIONS.some((action) => p.acceptAll(...action))) {
    passOver(p);
    return neutral;
  }
  const actions = alterActions(p);
  return actions.length === 0 ? neutral : { kind: 'alter', table, actions };
}

/** `DROP TABLE t` begins like an action. `DROP role` may be one, so there it takes a blank line to tell. */
function atOtherStatement(p: Parser): boolean {
  return atCertainStatement(p) && (p.followsBlankLine() || ['TABLE', 'VIEW'].includes(p.peek(1).tag));
}

function tableKind(p: Parser): boolean {
  if (p.acceptAll('MATERIALIZED', 'VIEW') || p.acceptAll('STREAMING', 'TABLE') || p.acceptAny('TABLE', 'VIEW')) {
    ifExists(p);
    return true;
  }
  p.fail('TABLE, VIEW or another kind of object');
  return false;
}

function alterActions(p: Parser): readonly AlterAction[] {
  if (p.accept('ADD')) return atConstraint(p) ? addConstraint(p) : columnActions(p, addColumn);
  if (p.accept('DROP')) return columnActions(p, dropColumn);
  if (p.acceptAny('ALTER', 'CHANGE')) return columnActions(p, changeColumn);
  if (p.acceptAll('RENAME', 'TO')) {
    const to = objectName(p);
    return to === undefined ? NONE : [{ kind: 'rename-table', to }];
  }
  if (p.accept('RENAME')) return columnActions(p, renameColumn);
  if (p.acceptAll('REPLACE', 'COLUMNS'))
    return [{ kind: 'replace-columns', columns: tableElements(p, new Constraints()) }];
  if (p.acceptAll('SET', 'TBLPROPERTIES')) return [{ kind: 'properties', properties: propertyList(p) }];
  if (p.acceptAll('SET', 'ROW', 'FILTER')) return reading(rowFilter(p));
  if (p.acceptAll('CLUSTER', 'BY')) return reading(clusterKeys(p));
  p.fail(ANY_CHANGE);
  return NONE;
}

/** `[COLUMN[S]] [IF [NOT] EXISTS]`, and a list with or without parentheses. */
function columnActions(p: Parser, item: Rule<readonly AlterAction[]>): readonly AlterAction[] {
  p.acceptAny('COLUMN', 'COLUMNS');
  if (!ifExists(p)) ifNotExists(p);
  return bareOrList(p, item).flat();
}

export function addConstraint(p: Parser): readonly AlterAction[] {
  const constraints = new Constraints();
  constraint(p, constraints, undefined);
  return readsOf(constraints);
}

export function addColumn(p: Parser): readonly AlterAction[] | undefined {
  const target = path(p);
  const name = target?.at(-1);
  if (target === undefined || name === undefined) return undefined;
  const constraints = new Constraints();
  const column = columnNamed(p, name, constraints);
  if (column.type === undefined) p.fail('a type');
  const position = columnPosition(p);
  return onColumn(target, () => [{ kind: 'add', column, position }, ...readsOf(constraints)]);
}

export function dropColumn(p: Parser): readonly AlterAction[] | undefined {
  return onColumn(path(p), (column) => [{ kind: 'drop', column }]);
}

export function renameColumn(p: Parser): readonly AlterAction[] | undefined {
  const target = path(p);
  const to = p.expect('TO') ? path(p)?.at(-1) : undefined;
  return to && onColumn(target, (column) => [{ kind: 'rename', column, to }]);
}

const COLUMN_CHANGES = ['TYPE', 'COMMENT', 'SET', 'DROP', 'UNSET', 'SYNC', 'FIRST', 'AFTER'];

function changeColumn(p: Parser): readonly AlterAction[] | undefined {
  const target = path(p);
  if (!COLUMN_CHANGES.includes(p.token.tag)) return redefineColumn(p, target);
  const reads: Expression[] = [];
  const type = p.accept('TYPE') ? dataType(p) : undefined;
  const comment = atComment(p) && p.accept('COMMENT') ? stringConstant(p) : undefined;
  if (p.acceptAll('SET', 'MASK')) append(reads, mask(p));
  else if (p.acceptAll('SET', 'DEFAULT')) expression(p);
  else if (p.acceptAll('SET', 'TAGS') || p.acceptAll('UNSET', 'TAGS')) propertyList(p);
  else if (p.at('SYNC')) p.expectAll('SYNC', 'IDENTITY');
  else if (p.atPair('SET', 'NOT') || p.atPair('DROP', 'NOT')) p.expectAll(p.token.tag, 'NOT', 'NULL');
  else if (!atStatementEnd(p) && p.accept('DROP')) p.expectAny('DEFAULT', 'MASK');
  const position = columnPosition(p);
  const [column, field] = target ?? NONE;
  if (column && field && !type && !position) return reading([nameOf(column)]);
  return onColumn(target, (name) => [{ kind: 'change', column: name, type, comment, position }, ...reading(reads)]);
}

/** Hive's `CHANGE old new TYPE`. */
function redefineColumn(p: Parser, target: Path | undefined): readonly AlterAction[] | undefined {
  if (!isWord(p, 0) || atStatementEnd(p)) p.fail('TYPE, COMMENT, SET, DROP or another change');
  const to = p.hasFailed() ? undefined : anyWord(p);
  if (to === undefined) return undefined;
  const { type, comment } = columnNamed(p, to, new Constraints());
  const position = columnPosition(p);
  return onColumn(target, (column) => {
    const change: AlterAction = { kind: 'change', column, type, comment, position };
    return column.key === to.key ? [change] : [change, { kind: 'rename', column, to }];
  });
}

export function columnPosition(p: Parser): ColumnPosition {
  if (p.accept('FIRST')) return 'first';
  return p.accept('AFTER') ? identifier(p) : undefined;
}

/** A change to a field of a struct is a change to its column's type. */
function onColumn(
  target: Path | undefined,
  actions: (column: Identifier) => readonly AlterAction[],
): readonly AlterAction[] | undefined {
  const [column, field] = target ?? NONE;
  if (column === undefined) return undefined;
  if (field === undefined) return actions(column);
  return [{ kind: 'change-fields', column }];
}

export function reading(expressions: readonly Expression[]): readonly AlterAction[] {
  return expressions.length === 0 ? NONE : [{ kind: 'read', expressions }];
}

export function readsOf({ expressions, primaryKey, foreignKeys: [foreignKey] }: Constraints): readonly AlterAction[] {
  return (primaryKey ?? foreignKey) ? [{ kind: 'read', expressions, primaryKey, foreignKey }] : reading(expressions);
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAny('TEMP', 'TEMPORARY');
  const tables = tableKind(p) ? commaList(p, objectName) : NONE;
  p.acceptAny('PURGE', 'CASCADE', 'RESTRICT', 'FORCE');
  return tables.length === 0 ? undefined : { kind: 'drop', tables };
}

export function commentOn(p: Parser): StatementBody | undefined {
  if (!p.expectAll('COMMENT', 'ON')) return undefined;
  const isColumn = p.accept('COLUMN');
  if (!isColumn && !['TABLE', 'VIEW', 'MATERIALIZED', 'STREAMING'].includes(p.token.tag)) {
    if (!isWord(p, 0)) p.fail('a kind of object');
    passOver(p);
    return undefined;
  }
  const name = isColumn || tableKind(p) ? objectName(p) : undefined;
  const comment = p.expect('IS') && !p.accept('NULL') ? stringConstant(p) : undefined;
  if (name === undefined) return undefined;
  if (!isColumn) return { kind: 'comment', table: name, column: undefined, comment };

  const parts = name.parts.slice(0, -1);
  const end = parts.at(-1)?.end;
  if (end === undefined) return undefined;
  return { kind: 'comment', table: { parts, start: name.start, end }, column: name.parts.at(-1), comment };
}
