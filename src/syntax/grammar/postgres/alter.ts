// ALTER for tables and views.
import type { AlterAction, Expression, Identifier, ObjectName, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { addColumn, reading, readsOf, renameColumn } from '../alter';
import { Constraints } from '../columns';
import { restOfChange } from '../common/clauses';
import { touching } from '../common/nodes';
import { alterations, several } from '../common/statements';
import { expression, expressionAfter } from '../expressions';
import { passOver, requireMore } from '../ignored';
import { acceptPhrase, append, listOf } from '../lists';
import { anyWord, nameOf, path } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { echo } from './implied';
import { nameOrVariable, tableName } from './names';
import { partitionBounds, routing } from './tables';
import { dataType } from './types';
import { variantOf } from './variant';

/** Changes that leave the columns, and all that reads them, as they are. */
const NEUTRAL_CHANGES = phrases(`
  ALTER CONSTRAINT, DROP CONSTRAINT, RENAME CONSTRAINT, VALIDATE CONSTRAINT, ENABLE, DISABLE, FORCE ROW, NO FORCE,
  CLUSTER ON, SET, RESET, NO INHERIT, OF, NOT OF, OWNER TO, REPLICA IDENTITY, OPTIONS,
  DETACH PARTITION, DEPENDS ON, NO DEPENDS`).map(words);

const ADOPTION: StatementBody = {
  kind: 'unfollowed',
  message: 'The rows that a parent gains from this child are not followed.',
};

/** From after TABLE or VIEW. */
export function alterTable(p: Parser): StatementBody | undefined {
  if (p.atPair('ALL', 'IN')) {
    passOver(p);
    return undefined;
  }
  ifExists(p);
  const table = tableName(p);
  if (table === undefined) return undefined;
  if (p.acceptAll('ATTACH', 'PARTITION')) return attachment(p, table);

  // pg_dump sets the owner of a sequence this way too, so the name need not be a table's.
  const isOwnership = p.atPair('OWNER', 'TO');
  const parents: ObjectName[] = [];
  const body = alterations(p, table, () => {
    if (!p.accept('INHERIT')) return change(p, table);
    append(parents, listOf(tableName(p)));
    return NONE;
  });
  if (parents.length > 0) {
    append(p.notes.tables, [table, ...parents]);
    return body.kind === 'alter' ? several(p, [body, ADOPTION]) : ADOPTION;
  }
  return isOwnership && body.kind === 'ignored' ? undefined : body;
}

function attachment(p: Parser, parent: ObjectName): StatementBody | undefined {
  p.notes.tables.push(parent);
  const partition = tableName(p);
  partitionBounds(p);
  return partition && routing(parent, partition, true);
}

function change(p: Parser, table: ObjectName): readonly AlterAction[] | undefined {
  const own = variantOf(p).alteration?.(p);
  if (own) return own;
  if (p.acceptAll('RENAME', 'TO')) return moved(p, table, (name) => [...table.parts.slice(0, -1), name]);
  if (p.acceptAll('SET', 'SCHEMA')) return moved(p, table, (schema) => [schema, ...table.parts.slice(-1)]);
  if (acceptPhrase(p, NEUTRAL_CHANGES)) return restOfChange(p);
  if (p.accept('ADD')) return addition(p);
  const verb = p.token.tag;
  if (!p.acceptAny('DROP', 'ALTER', 'RENAME')) {
    p.fail('ADD, ALTER, DROP, RENAME, SET or another change');
    return undefined;
  }
  p.accept('COLUMN');
  if (verb === 'RENAME') return renameColumn(p);
  ifExists(p);
  const column = anyWord(p);
  if (column === undefined) return undefined;
  if (verb === 'ALTER') return columnChange(p, column);
  p.acceptAny('CASCADE', 'RESTRICT');
  return [{ kind: 'drop', column }];
}

/** RENAME TO keeps the schema, and SET SCHEMA keeps the name. */
function moved(p: Parser, table: ObjectName, partsWith: (word: Identifier) => Identifier[]): readonly AlterAction[] {
  const word = nameOrVariable(p);
  if (word === undefined) return NONE;
  const { start, end } = word;
  const written = p.accept('.') ? [word, ...(path(p) ?? NONE)] : undefined;
  const parts = written ?? partsWith(word).map((part) => (table.parts.includes(part) ? echo(part, start) : part));
  return [{ kind: 'rename-table', to: { parts, start, end: Math.max(end, p.previousEnd) } }];
}

function addition(p: Parser): readonly AlterAction[] | undefined {
  const constraints = new Constraints();
  if (p.dialect.grammar.tableElement?.(p, constraints)) return readsOf(constraints);
  p.accept('COLUMN');
  ifNotExists(p);
  return addColumn(p);
}

function columnChange(p: Parser, column: Identifier): readonly AlterAction[] {
  if (p.acceptAll('SET', 'DATA', 'TYPE') || p.accept('TYPE')) {
    const type = dataType(p);
    if (p.accept('COLLATE')) path(p);
    const using = listOf(expressionAfter(p, 'USING'));
    return [...reading(using), { ...touching(column), type }];
  }
  const reads: Expression[] = [nameOf(column)];
  if (p.acceptAll('SET', 'DEFAULT') || p.acceptAll('SET', 'EXPRESSION', 'AS')) reads.push(expression(p));
  else if (p.expectAny('SET', 'DROP', 'ADD', 'RESET', 'OPTIONS', 'RESTART')) {
    if (p.peek(-1).tag !== 'RESTART') requireMore(p);
    restOfChange(p);
  }
  return reading(reads);
}
