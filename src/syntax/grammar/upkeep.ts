// Statements that move no data, but fail when their table or column goes.
import { groupBy } from '../../model/collections';
import type { Expression, Ignored, StatementBody } from '../ast';
import { phrases, words } from '../dialects/dialect';
import { Flag } from '../lexer/lexeme';
import { NONE, type Parser } from '../parser';
import { atStatementEnd } from './boundaries';
import { passOver, step } from './ignored';
import { bareOrList } from './lists';
import { columnName, objectName } from './names';
import { ifExists } from './storage';

/** The words before the table's name. Of two that start alike, the longer comes first. */
const OPENINGS = phrases(`
  OPTIMIZE, VACUUM, ANALYZE TABLE, REORG TABLE, RESTORE TABLE, RESTORE, REFRESH TABLE, REFRESH MATERIALIZED VIEW,
  REFRESH STREAMING TABLE, REFRESH FOREIGN TABLE, REPAIR TABLE, MSCK REPAIR TABLE, FSCK REPAIR TABLE,
  SHOW CREATE TABLE, SHOW PARTITIONS, SHOW TBLPROPERTIES, SET TAG ON TABLE, SET TAG ON VIEW, UNSET TAG ON TABLE,
  UNSET TAG ON VIEW, DESCRIBE HISTORY, DESCRIBE DETAIL, DESCRIBE TABLE EXTENDED, DESCRIBE TABLE`).map(words);

const OPENINGS_BY_VERB = groupBy(OPENINGS, ([verb]) => verb);

export function upkeep(p: Parser): Ignored | undefined {
  const verb = p.token.tag;
  const opening = OPENINGS_BY_VERB.get(verb)?.find((tags) => tags.every((tag, ahead) => p.peek(ahead).tag === tag));
  if (!opening || !isNameAhead(p, opening.length)) return undefined;
  p.skip(opening.length);
  return aboutTable(p, verb);
}

function isNameAhead(p: Parser, ahead: number): boolean {
  return (p.peek(ahead).flags & Flag.word) !== 0;
}

/** From the table's name to the end of the statement. */
function aboutTable(p: Parser, verb: string): Ignored {
  const table = objectName(p);
  let columns: readonly Expression[] = NONE;
  while (!p.hasFailed() && !atStatementEnd(p)) {
    if (p.acceptAll('ZORDER', 'BY') || p.acceptAll('FOR', 'COLUMNS')) columns = bareOrList(p, columnName);
    else step(p);
  }
  return { kind: 'ignored', mention: table && { verb, table, columns } };
}

export function dropSchema(p: Parser): StatementBody | undefined {
  if (!p.acceptAll('DROP', 'SCHEMA') && !p.acceptAll('DROP', 'DATABASE')) return undefined;
  ifExists(p);
  const name = objectName(p);
  const cascades = p.accept('CASCADE');
  passOver(p);
  return name && cascades ? { kind: 'drop-schema', name } : { kind: 'ignored' };
}
