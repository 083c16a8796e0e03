// How a table, an index or a materialized view is stored and refreshed. Only partition keys bear on lineage.
import { words } from '../../dialects/dialect';
import { Flag, Tag } from '../../lexer/lexeme';
import type { Parser } from '../../parser';
import { afterDottedName, atCertainStatement, isQueryInParentheses, isWord } from '../boundaries';
import type { Constraints } from '../columns';
import { expression } from '../expressions';
import { step } from '../ignored';
import { parenthesizedList } from '../lists';
import { columnName } from '../names';

const STORAGE_WORDS = new Set(
  words(`ADD ADVANCED AFTER ALL ALLOW ANNOTATIONS ANYSCHEMA ARCHIVAL ARCHIVE AT AUTO AUTOMATIC BASIC BASICFILE BEQUEATH BINARY
  BLOCKCHAIN BUILD BY CACHE CAPACITY CLOB CLUSTER CLUSTERING COLLATION COLUMN COLUMNS COMMIT COMPLETE COMPRESS COMPUTATION
  COMPUTE CONCURRENT CONSTRAINTS CONTAINER_MAP CREATION CRITICAL DATA DAYS DEFAULT DEFERRED DEFINITION DELETE DEMAND
  DISABLE DISALLOW DISTRIBUTE DML DROP DUPLICATE EDITION ELEMENT ENABLE ENFORCED EVALUATE EXTENDED EXTERNAL FAST
  FILESYSTEM_LIKE_LOGGING FLASHBACK FOR FORCE GLOBAL HASH HASHING HEAP HIGH IDLE ILM IMMEDIATE IN INCLUDING INDEX INDEXING
  INITRANS INMEMORY INSERT INTERLEAVED INTERVAL INVISIBLE KEY LEVEL LEVELS LIMIT LINEAR LOAD LOB LOCAL LOCATOR LOCKED
  LOCKING LOGGING LOGICAL LOW MAPPING MASTER MAXTRANS MEDIUM MEMCOMPRESS MEMOPTIMIZE METADATA MONITORING MOVEMENT NESTED
  NEVER NO NOCACHE NOCOMPRESS NOLOGGING NOMAPPING NOMONITORING NONE NONSCHEMA NOPARALLEL NOROWDEPENDENCIES NOSORT NOT
  OBJECT OF OFF OLTP ON ONLINE ONLY OPAQUE OPERATIONS ORDER ORGANIZATION OVERFLOW PARALLEL PARTITION PARTITIONS PCTFREE
  PCTTHRESHOLD PCTUSED POLICY PREBUILT PRECISION PRESERVE PRIMARY PRIORITY PROJECT QUERY RANGE READ REDUCED REFRESH REJECT
  REPLICATION RESULT_CACHE RETURN REVERSE REWRITE ROLLBACK ROW ROWDEPENDENCIES ROWID ROWS SECUREFILE SEGMENT SERVICE
  SHARING SORT STATEMENT STATISTICS STORAGE STORE SUBPARTITION SUBPARTITIONS SUBSTITUTABLE TABLE TABLESPACE TEMPLATE
  TRUSTED TYPE UNRECOVERABLE UNTIL UPDATE USAGE USING VALUE VARRAY VERSION VISIBLE WITH WITHOUT WRITE XML XMLSCHEMA XMLTYPE
  YES`),
);

/** Among a table's columns, these begin whatever follows an index's clauses. */
const AFTER_INDEX = new Set(
  words('CONSTRAINT NOT NULL CHECK REFERENCES UNIQUE PRIMARY FOREIGN ADD MODIFY DROP DEFAULT'),
);

/**
 * Reads one clause, if one comes next. They are too many to check for order: each is a word that is known to belong in
 * one, with the name, number, string or parentheses that follow it.
 */
export function storageClause(p: Parser, constraints: Constraints): boolean {
  if (p.acceptAll('START', 'WITH') || p.accept('NEXT')) {
    expression(p);
  } else if (p.peek(1).tag === 'BY' && p.peek(3).tag === '(' && p.acceptAny('PARTITION', 'SUBPARTITION')) {
    const byReference = p.peek(1).tag === 'REFERENCE';
    p.skip(2);
    const keys = parenthesizedList(p, columnName);
    if (!byReference) constraints.add(keys);
    settingValue(p);
  } else if (p.atAny(STORAGE_WORDS) && !atCertainStatement(p)) {
    const takesAs = p.at('STORE') || p.at('RETURN');
    p.advance();
    if (takesAs) p.accept('AS');
    settingValue(p);
  } else {
    return false;
  }
  return true;
}

function settingValue(p: Parser): void {
  p.accept('=');
  const isName = isWord(p, 0) && !p.is(Flag.reserved | Flag.opener) && !p.atAny(STORAGE_WORDS);
  if (isName && !p.atAny(AFTER_INDEX) && !p.at('START') && !p.at('NEXT')) p.skip(afterDottedName(p, 0));
  else p.acceptAny(Tag.number, Tag.string);
  while (p.at('(') && !isQueryInParentheses(p, 0) && !p.hasFailed()) step(p);
}

/** From after USING INDEX. */
export function indexClauses(p: Parser, constraints: Constraints): void {
  settingValue(p);
  while (!p.hasFailed() && !p.atAny(AFTER_INDEX) && storageClause(p, constraints));
}
