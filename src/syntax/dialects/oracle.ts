import { oracleGrammar } from '../grammar/oracle';
import { asPlaceholders, oracleScanner, prefixedStringValue } from '../grammar/oracle/scanner';
import { anyOf, type Dialect, functionKinds, phrases, Precedence, precedences, words } from './dialect';
import { wellKnown } from './functions';
import { storedInCapitals } from './letter-case';
import { standard } from './standard';

/** The parser takes most of these as names, but Oracle does not. */
const NEED_QUOTES =
  words(`ACCESS ADD ALL ALTER AND ANY AS ASC AUDIT BETWEEN BY CASE CHAR CHECK CLUSTER COLUMN COMMENT COMPRESS CONNECT
  CREATE CURRENT DATE DECIMAL DEFAULT DELETE DESC DISTINCT DROP ELSE EXCEPT EXCLUSIVE EXISTS FILE FLOAT FOR FROM GRANT GROUP
  HAVING IDENTIFIED IMMEDIATE IN INCREMENT INDEX INITIAL INSERT INTEGER INTERSECT INTO IS JOIN LEVEL LIKE LOCK LONG
  MAXEXTENTS MINUS MLSLABEL MODE MODIFY NOAUDIT NOCOMPRESS NOT NOWAIT NULL NUMBER OF OFFLINE ON ONLINE OPTION OR ORDER
  PCTFREE PRIOR PUBLIC RAW RENAME RESOURCE REVOKE ROW ROWID ROWNUM ROWS SELECT SESSION SET SHARE SIZE SMALLINT START
  SUCCESSFUL SYNONYM SYSDATE TABLE THEN TO TRIGGER UID UNION UNIQUE UPDATE USER USING VALIDATE VALUES VARCHAR VARCHAR2 VIEW
  WHEN WHENEVER WHERE WITH`);

const BARE_FUNCTIONS = new Set(
  words(`CURRENT_DATE CURRENT_TIMESTAMP LOCALTIMESTAMP SYSDATE SYSTIMESTAMP DBTIMEZONE SESSIONTIMEZONE USER UID ROWNUM
  ROWID LEVEL ORA_ROWSCN ORA_INVOKING_USER ORA_INVOKING_USERID CONNECT_BY_ISLEAF CONNECT_BY_ISCYCLE VERSIONS_STARTSCN
  VERSIONS_STARTTIME VERSIONS_ENDSCN VERSIONS_ENDTIME VERSIONS_XID VERSIONS_OPERATION SQLCODE SQLERRM SYS_GUID`),
);

const naming = storedInCapitals(NEED_QUOTES);
const { lexical, keywords, operators, builtins, features, semantics } = standard;

export const oracle: Dialect = {
  name: 'oracle',
  ...naming,
  fold: (text, quoted) => naming.fold(quoted ? text : asPlaceholders(text), quoted),

  lexical: {
    ...lexical,
    binaryPrefixes: '',
    lettersEndNumbers: true,
    numberSuffixes: ['F', 'D'],
    symbols: words('( ) [ ] { } , . .. ; : := ? + - * ** / % | || ^ = <> != ^= ~= < <= > >= =>'),
    // A database link is part of its table's name.
    letters: '#@',
    scanner: oracleScanner,
    stringValue: prefixedStringValue,
  },

  keywords: {
    reserved: keywords.reserved,
    clauses: phrases(`
      GROUP BY, ORDER BY, PARTITION BY, CONNECT BY, START WITH, INNER JOIN, CROSS JOIN, CROSS APPLY, OUTER APPLY,
      NATURAL JOIN, FULL JOIN, FULL OUTER, LEFT JOIN, LEFT OUTER, RIGHT JOIN, RIGHT OUTER, INSERT INTO, BULK COLLECT,
      LOG ERRORS, MODEL DIMENSION, MODEL PARTITION, MODEL RETURN, MODEL REFERENCE, MODEL MAIN, MODEL IGNORE, MODEL KEEP,
      MODEL UNIQUE`),
    notAliases: words(`
      ASC CROSS DESC END FETCH FOR FULL GROUP INNER INSERT LEFT MATCH_RECOGNIZE MINUS NATURAL OFFSET ORDER PIVOT QUALIFY
      RETURN RETURNING RIGHT SET UNPIVOT VALUES WINDOW`),
  },

  operators: {
    infix: precedences({
      OR: Precedence.or,
      AND: Precedence.and,
      '= <> != ^= ~= < <= > >= IS IN BETWEEN LIKE LIKEC NOT MEMBER SUBMULTISET MULTISET OVERLAPS':
        Precedence.comparison,
      '+ - ||': Precedence.sum,
      '* / ** MOD': Precedence.product,
    }),
    prefix: operators.prefix,
    patterns: new Set(['LIKE', 'LIKEC']),
    suffixes: words('( AT DAY YEAR'),
  },

  statements: { parsed: [...standard.statements.parsed, 'DECLARE', 'BEGIN'], ignored: [] },

  builtins: {
    ...builtins,
    bareFunctions: BARE_FUNCTIONS,
    literalTypes: new Set(words('DATE TIMESTAMP')),
    pseudoColumns: new Set(words('object_id object_value xmldata column_value session_user')),
    functionKind: functionKinds({
      aggregate: `approx_count approx_median approx_rank approx_sum bit_and_agg bit_or_agg bit_xor_agg checksum collect
        corr_k corr_s group_id json_arrayagg json_objectagg kurtosis_pop kurtosis_samp skewness_pop skewness_samp
        stats_mode sys_xmlagg wm_concat xmlagg`,
      unrepeatable: `sys_context userenv sys_guid sqlerrm updating dbms_random.value dbms_random.string
        dbms_crypto.randombytes sys_connect_by_path`,
    }),
    wellKnown: wellKnown(`any_value corr covar_pop covar_samp grouping_id listagg median nvl nvl2 percentile_cont
      percentile_disc to_date to_timestamp`),
  },

  features: {
    ...features,
    implicitRecursion: true,
    countsFromEnd: true,
    frameGroups: true,
    nestedJoins: true,
    looseCommas: true,
  },

  semantics: {
    ...semantics,
    impliedName: (value) =>
      value.kind === 'call' && BARE_FUNCTIONS.has(value.name.toUpperCase()) ? value.name : undefined,
    indexedByCall: true,
    packages: true,
    alsoLooksIn: 'no schema',
    viewsUseOwnSchema: true,
    lateralsLookOut: true,
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])(?:oracle|pl[_-]?sql)(?![a-z])/i,
    functions: new Set(words('sys_connect_by_path')),
    text: anyOf([
      /\bN?VARCHAR2\s*\(|\b(?:PLS_INTEGER|SYS_REFCURSOR|RAISE_APPLICATION_ERROR|NONEDITIONABLE|EDITIONABLE)\b/,
      /\b(?:CREATE|REPLACE)\s+(?:PACKAGE\s+[\w"]|TYPE\s+BODY\b|FORCE\s+VIEW\b|PUBLIC\s+SYNONYM\b)/,
      /\b(?:ENFORCED|TRUSTED)\s+MODE\s*[,)]|\bONE\s+ROW\s+PER\s+(?:VERTEX|STEP)\b|\bREPLACE\s+PROPERTY\s+GRAPH\s+[\w."]{1,200}\s+VERTEX\b/,
      /\bBULK\s+COLLECT\s+INTO\b|\bAUTHID\s+(?:CURRENT_USER|DEFINER)\b|\bPRAGMA\s+(?:AUTONOMOUS_TR|EXCEPTION_INIT)/,
      /\bDBMS_[A-Z]{2,30}\.\w|\bSET\s+(?:SERVEROUTPUT|DEFINE)\s+O(?:N|FF)\b|\bWHENEVER\s+SQLERROR\b/,
      /\b(?:PCTFREE|INITRANS)\s+\d|\bSEGMENT\s+CREATION\s+(?:IMMEDIATE|DEFERRED)\b|\bBUILD\s+(?:IMMEDIATE|DEFERRED)\b/,
      /\bKEEP\s*\(\s*DENSE_RANK\s+(?:FIRST|LAST)\b|:(?:NEW|OLD)\.\w{1,128}\s*:=|;\s{0,20}\n\/[ \t]{0,20}(?:\r?\n|$)/,
    ]),
  },

  grammar: oracleGrammar,
};
