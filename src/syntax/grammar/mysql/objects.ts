// CREATE, ALTER and DROP: which kind of object each is about.
import type { StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { ignore } from '../ignored';
import { commaList } from '../lists';
import { objectName } from '../names';
import { ifExists } from '../storage';
import { alterTable } from './alter';
import { setting } from './columns';
import { createFunction, createProcedure, createTrigger, event } from './routines';
import { createIndex, createTable, createView } from './tables';
import { wordOrString } from './types';
import { atVariable } from './variables';
import { lockWait } from './writes';

/** The first words of the objects that hold neither columns nor code. */
const OTHER_OBJECTS = new Set(
  words('DATABASE SCHEMA USER ROLE SERVER TABLESPACE UNDO LOGFILE RESOURCE SPATIAL SEQUENCE INSTANCE LIBRARY'),
);

const ROUTINES = new Set(words('PROCEDURE FUNCTION TRIGGER EVENT PACKAGE'));

/** The versioned comment in which mysqldump writes its views. */
const DUMPED_VIEW = '/*!50001 ';

export function create(p: Parser): StatementBody | undefined {
  const { start } = p;
  p.advance();
  const isDumped = p.text.startsWith(DUMPED_VIEW, start - DUMPED_VIEW.length) && (p.at('TABLE') || p.at('VIEW'));
  p.acceptAll('OR', 'REPLACE');
  ownership(p);
  const isTemporary = p.accept('TEMPORARY');
  if (p.at('TABLE') || p.at('VIEW')) {
    p.advance();
    const made = p.peek(-1).tag === 'TABLE' ? createTable(p, isTemporary) : createView(p);
    // A dump first makes each view from constants, or as an empty table, so that others can name it. The real one follows.
    return isDumped && p.notes.tables.length === 0 ? undefined : made;
  }
  if (p.peek(1).tag === 'INDEX') p.acceptAny('UNIQUE', 'FULLTEXT', 'SPATIAL', 'VECTOR');
  if (p.accept('INDEX')) return createIndex(p);
  if (p.accept('PROCEDURE')) return createProcedure(p);
  if (p.accept('FUNCTION') || p.acceptAll('AGGREGATE', 'FUNCTION')) return createFunction(p);
  if (p.accept('TRIGGER')) return createTrigger(p);
  return p.accept('EVENT') ? event(p, true) : otherObject(p);
}

/** ALGORITHM, DEFINER and SQL SECURITY. */
function ownership(p: Parser): void {
  setting(p, ['ALGORITHM']);
  if (p.accept('DEFINER') && p.expect('=')) {
    wordOrString(p);
    if (atVariable(p)) p.advance();
    else p.acceptAll('(', ')');
  }
  if (p.acceptAll('SQL', 'SECURITY')) p.expectAny('DEFINER', 'INVOKER');
}

export function alter(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('ONLINE');
  p.accept('IGNORE');
  ownership(p);
  if (p.accept('TABLE')) return alterTable(p);
  if (p.accept('EVENT')) return event(p, false);
  if (!p.accept('VIEW')) return p.atAny(ROUTINES) ? ignore(p) : otherObject(p);
  const view = createView(p);
  return view && { ...view, alters: true };
}

export function drop(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('TEMPORARY');
  if (p.acceptAny('DATABASE', 'SCHEMA')) {
    ifExists(p);
    const name = objectName(p);
    return name && { kind: 'drop-schema', name };
  }
  if (!p.acceptAny('TABLE', 'TABLES', 'VIEW'))
    return p.atAny(ROUTINES) || p.at('INDEX') || p.at('PREPARE') ? ignore(p) : otherObject(p);
  ifExists(p);
  const tables = commaList(p, objectName);
  lockWait(p);
  p.acceptAny('RESTRICT', 'CASCADE');
  return tables.length > 0 ? { kind: 'drop', tables } : undefined;
}

function otherObject(p: Parser): StatementBody | undefined {
  if (p.atAny(OTHER_OBJECTS)) return ignore(p);
  p.fail('TABLE, VIEW or another kind of object');
  return undefined;
}
