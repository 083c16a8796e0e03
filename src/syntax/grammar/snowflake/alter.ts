// ALTER for tables and views.
import type { AlterAction, Expression, StatementBody } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { reading, readsOf } from '../alter';
import { atConstraint, columnDefinition, Constraints } from '../columns';
import { touching } from '../common/nodes';
import { mention } from '../common/statements';
import { expression } from '../expressions';
import { passOver } from '../ignored';
import { acceptPhrase, bareOrList, commaList, listOf } from '../lists';
import { stringConstant } from '../literals';
import { anyWord, objectName, path } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { tableConstraint } from './columns';
import { swap } from '../common/inserts';
import { atSetting, governance, setting } from './options';
import { clusterKeys } from './tables';
import { dataType } from './types';

/** Changes that leave the columns, and all that reads them, as they are. */
const NEUTRAL_ACTIONS = [
  ...phrases(`
    SET, UNSET, SUSPEND, RESUME, REFRESH, RECLUSTER, CONVERT TO, RENAME CONSTRAINT, ADD SEARCH OPTIMIZATION, ADD FILES,
    REMOVE FILES, DROP PARTITION LOCATION, ADD DATA METRIC, DROP DATA METRIC, MODIFY DATA METRIC,
    DROP SEARCH OPTIMIZATION, DROP CLUSTERING KEY, DROP ROW ACCESS, DROP ALL ROW, DROP STORAGE LIFECYCLE`),
  ...phrases('CONSTRAINT, PRIMARY KEY, FOREIGN KEY, UNIQUE').flatMap((key) =>
    ['DROP', 'ALTER', 'MODIFY'].map((verb) => `${verb} ${key}`),
  ),
].map(words);

const COLUMN_FLAGS = phrases(`
  SET NOT NULL, NOT NULL, DROP NOT NULL, DROP DEFAULT, UNSET COMMENT, UNSET MASKING POLICY,
  UNSET PROJECTION POLICY`).map(words);

/** From after the kind of object. */
export function alterTable(p: Parser): StatementBody | undefined {
  ifExists(p);
  const table = objectName(p);
  if (table === undefined) return undefined;
  if (p.acceptAll('SWAP', 'WITH')) return swap(p, table);
  const isNeutral = acceptPhrase(p, NEUTRAL_ACTIONS) || atNewPartition(p);
  if (isNeutral) passOver(p);
  const actions = isNeutral ? NONE : alterActions(p);
  if (actions.length > 0) return { kind: 'alter', table, actions };
  return mention('ALTER', table);
}

/** A new column may be called `partition`. */
function atNewPartition(p: Parser): boolean {
  return p.atPair('ADD', 'PARTITION') && p.peek(2).tag === '(';
}

function alterActions(p: Parser): readonly AlterAction[] {
  if (p.accept('ADD')) return add(p);
  if (p.accept('DROP')) return commaList(p, dropColumn);
  if (p.acceptAny('ALTER', 'MODIFY')) return bareOrList(p, changeColumn).flat();
  if (p.acceptAll('CLUSTER', 'BY')) return reading(clusterKeys(p));
  if (p.acceptAll('RENAME', 'TO')) {
    const to = objectName(p);
    return to ? [{ kind: 'rename-table', to }] : NONE;
  }
  if (p.accept('RENAME')) {
    p.accept('COLUMN');
    const column = anyWord(p);
    const to = p.expect('TO') ? anyWord(p) : undefined;
    return column && to ? [{ kind: 'rename', column, to }] : NONE;
  }
  p.fail('ADD, ALTER, DROP, RENAME, SET or another change');
  return NONE;
}

function add(p: Parser): readonly AlterAction[] {
  const policed = governance(p);
  if (policed) return reading(policed);
  if (!atConstraint(p)) {
    p.accept('COLUMN');
    return bareOrList(p, addColumn).flat();
  }
  const constraints = new Constraints();
  tableConstraint(p, constraints);
  return readsOf(constraints);
}

function addColumn(p: Parser): readonly AlterAction[] | undefined {
  p.accept('COLUMN');
  ifNotExists(p);
  const constraints = new Constraints();
  const column = columnDefinition(p, constraints);
  if (column === undefined) return undefined;
  if (column.type === undefined) p.fail('a type');
  constraints.add(listOf(column.generated));
  return [{ kind: 'add', column, position: undefined }, ...readsOf(constraints)];
}

function dropColumn(p: Parser): AlterAction | undefined {
  p.accept('COLUMN');
  ifExists(p);
  const column = anyWord(p);
  return column && { kind: 'drop', column };
}

function changeColumn(p: Parser): readonly AlterAction[] | undefined {
  p.accept('COLUMN');
  const column = anyWord(p);
  if (column === undefined) return undefined;
  const change = touching(column);
  if (p.accept('COMMENT')) return [{ ...change, comment: stringConstant(p) }];
  const reads = columnSetting(p);
  if (reads) return [change, ...reading(reads)];
  if (!p.acceptAll('SET', 'DATA', 'TYPE')) p.accept('TYPE');
  const type = dataType(p);
  if (p.accept('COLLATE')) stringConstant(p);
  return [{ ...change, type }];
}

/** Reads a change that keeps the column's type, and gives the columns that it reads. Nothing if none comes next. */
function columnSetting(p: Parser): readonly Expression[] | undefined {
  if (p.acceptAll('SET', 'DEFAULT')) expression(p);
  else if (p.acceptAll('SET', 'TAG')) tags(p);
  else if (p.acceptAll('UNSET', 'TAG')) while (path(p) && p.peek(1).tag !== 'COLUMN' && p.accept(','));
  else if (p.peek(2).tag === 'POLICY' && p.accept('SET')) return governance(p);
  else if (!acceptPhrase(p, COLUMN_FLAGS)) return undefined;
  return NONE;
}

function tags(p: Parser): void {
  do {
    if (atSetting(p)) setting(p);
    else p.fail('a tag and its value');
  } while (p.peek(1).tag !== 'COLUMN' && p.accept(','));
}
