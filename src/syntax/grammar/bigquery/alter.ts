import type { AlterAction, Identifier, ObjectName, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { addColumn, addConstraint, dropColumn, renameColumn } from '../alter';
import { atConstraint } from '../columns';
import { stringOf, touching } from '../common/nodes';
import { alterations } from '../common/statements';
import { expression } from '../expressions';
import { stringConstant } from '../literals';
import { anyWord, impliedWord } from '../names';
import { ifExists, ifNotExists } from '../storage';
import { optionList } from './options';
import { otherObject } from './other-objects';
import { objectName } from './paths';
import { dataType } from './types';

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  p.acceptAny('MATERIALIZED', 'EXTERNAL');
  if (!p.acceptAny('TABLE', 'VIEW')) return otherObject(p);
  ifExists(p);
  const table = objectName(p);
  if (table === undefined) return undefined;
  let comment: string | undefined;
  const body = alterations(p, table, () => {
    if (!p.acceptAll('SET', 'OPTIONS')) return change(p, table);
    comment = stringOf(optionList(p).get('description'));
    return NONE;
  });
  return body.kind === 'ignored' && comment !== undefined
    ? { kind: 'comment', table, column: undefined, comment }
    : body;
}

function change(p: Parser, table: ObjectName): readonly AlterAction[] | undefined {
  if (p.acceptAll('ADD', 'COLUMN')) {
    ifNotExists(p);
    return addColumn(p);
  }
  if (p.accept('ADD')) return constraintAddition(p);
  if (p.acceptAll('RENAME', 'TO')) return renameTable(p, table);
  if (p.peek(1).tag === 'COLUMN' && p.acceptAny('DROP', 'RENAME', 'ALTER')) {
    const verb = p.peek(-1).tag;
    p.advance();
    ifExists(p);
    return verb === 'DROP' ? dropColumn(p) : verb === 'RENAME' ? renameColumn(p) : changeColumn(p, anyWord(p));
  }
  if (p.acceptAll('SET', 'DEFAULT', 'COLLATE')) stringConstant(p);
  else if (p.acceptAll('DROP', 'PRIMARY', 'KEY')) ifExists(p);
  else if (p.acceptAll('DROP', 'CONSTRAINT')) {
    ifExists(p);
    anyWord(p);
  } else p.fail('ADD, ALTER, DROP, RENAME or SET');
  return NONE;
}

function constraintAddition(p: Parser): readonly AlterAction[] {
  if (p.atPair('CONSTRAINT', 'IF')) {
    p.advance();
    ifNotExists(p);
    if (!atConstraint(p)) anyWord(p);
  }
  if (atConstraint(p)) return addConstraint(p);
  p.fail('COLUMN or a constraint');
  return NONE;
}

/** The table stays in its dataset. */
function renameTable(p: Parser, table: ObjectName): readonly AlterAction[] {
  const to = objectName(p);
  if (to === undefined) return NONE;
  const home = table.parts.slice(0, -to.parts.length).map(({ text }) => impliedWord(text, to.start));
  return [{ kind: 'rename-table', to: { ...to, parts: [...home, ...to.parts] } }];
}

function changeColumn(p: Parser, column: Identifier | undefined): readonly AlterAction[] | undefined {
  if (column === undefined) return undefined;
  const same = touching(column);
  if (p.acceptAll('SET', 'OPTIONS')) return [{ ...same, comment: stringOf(optionList(p).get('description')) }];
  if (p.acceptAll('SET', 'DATA', 'TYPE')) return [{ ...same, type: dataType(p) }];
  if (p.acceptAll('SET', 'DEFAULT')) expression(p);
  else if (!p.acceptAll('DROP', 'DEFAULT') && !p.acceptAll('DROP', 'NOT', 'NULL')) p.fail('SET or DROP');
  return [same];
}
