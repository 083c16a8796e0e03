// The options of a column, and the indexes and constraints among a table's columns.
import type { Expression, Identifier } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { type ColumnDraft, constraint, constraintOptions, type Constraints, keyColumns } from '../columns';
import { expression } from '../expressions';
import { acceptPhrase, parenthesized } from '../lists';
import { anyWord, nameOf, objectName, identifierList } from '../names';
import { ifNotExists } from '../storage';
import { characterSet } from './types';

const COLUMN_FLAGS = phrases(`
  VISIBLE, INVISIBLE, VIRTUAL, STORED, PERSISTENT, UNIQUE KEY, KEY, BINARY, COMPRESSED, NOT SECONDARY,
  WITH SYSTEM VERSIONING, WITHOUT SYSTEM VERSIONING`).map(words);

const COLUMN_SETTINGS = words('COLUMN_FORMAT STORAGE SRID REF_SYSTEM_ID ENGINE_ATTRIBUTE SECONDARY_ENGINE_ATTRIBUTE');

const INDEX_SETTINGS = words('USING TYPE KEY_BLOCK_SIZE ENGINE_ATTRIBUTE SECONDARY_ENGINE_ATTRIBUTE');

const CONSTRAINT_KINDS = new Set(words('PRIMARY UNIQUE FOREIGN CHECK'));

export function columnOption(p: Parser, column: ColumnDraft): boolean {
  if (column.type === undefined) return false;
  if (p.accept('AUTO_INCREMENT') || p.acceptAll('SERIAL', 'DEFAULT', 'VALUE')) column.identity = true;
  else if (p.acceptAll('ON', 'UPDATE')) expression(p);
  else if (p.acceptAll('GENERATED', 'ALWAYS', 'AS') || p.accept('AS')) {
    if (p.accept('ROW')) column.identity = p.expectAny('START', 'END');
    else column.generated = parenthesized(p, expression);
  } else return acceptPhrase(p, COLUMN_FLAGS) || characterSet(p) || setting(p, COLUMN_SETTINGS);
  return true;
}

/** Reads `name [=] value`, if it has one of these names. */
export function setting(p: Parser, names: readonly string[]): boolean {
  if (!p.acceptAny(...names)) return false;
  p.accept('=');
  settingValue(p);
  return true;
}

/** Reads any `name = value`, since each storage engine adds its own. */
export function engineSetting(p: Parser): boolean {
  return isWord(p, 0) && p.peek(1).tag === '=' && setting(p, [p.token.tag]);
}

function settingValue(p: Parser): void {
  if (isWord(p, 0)) anyWord(p);
  else if (!p.acceptAny(Tag.number, Tag.string)) p.fail('a value');
}

export function tableElement(p: Parser, constraints: Constraints): boolean {
  if (p.acceptAll('PERIOD', 'FOR')) {
    anyWord(p);
    constraints.add(keyColumns(p, undefined));
    return true;
  }
  const isNamed = p.accept('CONSTRAINT');
  if (isNamed) ifNotExists(p);
  if (isNamed && !p.atAny(CONSTRAINT_KINDS)) anyWord(p);
  if (p.at('CHECK')) constraint(p, constraints, undefined);
  else if (p.acceptAll('FOREIGN', 'KEY')) foreignKey(p, constraints);
  else if (p.acceptAll('PRIMARY', 'KEY')) constraints.primaryKey = index(p, constraints);
  else if (indexKind(p)) index(p, constraints);
  else if (isNamed) p.fail('PRIMARY KEY, UNIQUE, FOREIGN KEY or CHECK');
  else return false;
  return true;
}

function indexKind(p: Parser): boolean {
  if (p.acceptAll('VECTOR', 'INDEX') || p.acceptAll('VECTOR', 'KEY')) return true;
  const isSpecial = p.acceptAny('UNIQUE', 'FULLTEXT', 'SPATIAL');
  return p.acceptAny('INDEX', 'KEY') || isSpecial;
}

/** From its name, if it has one. It gives the columns. */
function index(p: Parser, constraints: Constraints): readonly Identifier[] {
  ifNotExists(p);
  if (!p.at('(') && !p.at('USING')) anyWord(p);
  return indexKeys(p, constraints);
}

export function indexKeys(p: Parser, constraints: Constraints): readonly Identifier[] {
  setting(p, INDEX_SETTINGS);
  const columns = constraints.addKey(keyColumns(p, undefined));
  while (indexOption(p));
  return columns;
}

function indexOption(p: Parser): boolean {
  if (p.acceptAll('WITH', 'PARSER')) settingValue(p);
  else
    return (
      engineSetting(p) ||
      setting(p, ['COMMENT', ...INDEX_SETTINGS]) ||
      p.acceptAny('VISIBLE', 'INVISIBLE', 'IGNORED') ||
      p.acceptAll('NOT', 'IGNORED')
    );
  return true;
}

function foreignKey(p: Parser, constraints: Constraints): void {
  const from = index(p, constraints);
  const table = p.expect('REFERENCES') ? objectName(p) : undefined;
  if (table) constraints.foreignKeys.push({ from, table, columns: p.at('(') ? identifierList(p) : NONE });
  constraintOptions(p, constraints);
}

/** A column, with the length of its prefix, or an expression in parentheses. */
export function keyColumn(p: Parser): Expression | undefined {
  const key = p.at('(') ? parenthesized(p, expression) : keyName(p);
  if (!p.acceptAny('ASC', 'DESC')) p.acceptAll('WITHOUT', 'OVERLAPS');
  return key;
}

function keyName(p: Parser): Expression | undefined {
  const name = anyWord(p);
  p.acceptAll('(', Tag.number, ')');
  return name && nameOf(name);
}
