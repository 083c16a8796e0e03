import { mysqlGrammar } from '../grammar/mysql';
import { scanner } from '../grammar/mysql/scanner';
import { anyOf, type Dialect, functionKinds, phrases, Precedence, precedences, words } from './dialect';
import { wellKnown } from './functions';
import { caseless } from './letter-case';
import { standard } from './standard';

/** The parser takes most of these as names, but MySQL or MariaDB does not. */
const NEED_QUOTES =
  words(`ACCESSIBLE ADD ALL ALTER ANALYZE AND AS ASC ASENSITIVE BEFORE BETWEEN BIGINT BINARY BLOB BOTH BY CALL CASCADE CASE
  CHANGE CHAR CHARACTER CHECK COLLATE COLUMN CONDITION CONSTRAINT CONTINUE CONVERT CREATE CROSS CUBE CUME_DIST
  CURRENT_DATE CURRENT_ROLE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASE DATABASES DAY_HOUR
  DAY_MICROSECOND DAY_MINUTE DAY_SECOND DEC DECIMAL DECLARE DEFAULT DELAYED DELETE DENSE_RANK DESC DESCRIBE DETERMINISTIC
  DISTINCT DISTINCTROW DIV DOUBLE DROP DUAL EACH ELSE ELSEIF EMPTY ENCLOSED ESCAPED EXCEPT EXISTS EXIT EXPLAIN FALSE FETCH
  FIRST_VALUE FLOAT FLOAT4 FLOAT8 FOR FORCE FOREIGN FROM FULLTEXT FUNCTION GENERATED GET GRANT GROUP GROUPING GROUPS HAVING
  HIGH_PRIORITY HOUR_MICROSECOND HOUR_MINUTE HOUR_SECOND IF IGNORE IN INDEX INFILE INNER INOUT INSENSITIVE INSERT INT INT1
  INT2 INT3 INT4 INT8 INTEGER INTERSECT INTERVAL INTO IS ITERATE JOIN JSON_TABLE KEY KEYS KILL LAG LAST_VALUE LATERAL LEAD
  LEADING LEAVE LEFT LIKE LIMIT LINEAR LINES LOAD LOCALTIME LOCALTIMESTAMP LOCK LONG LONGBLOB LONGTEXT LOOP LOW_PRIORITY
  MANUAL MATCH MAXVALUE MEDIUMBLOB MEDIUMINT MEDIUMTEXT MIDDLEINT MINUTE_MICROSECOND MINUTE_SECOND MOD MODIFIES NATURAL NOT
  NO_WRITE_TO_BINLOG NTH_VALUE NTILE NULL NUMERIC OF OFFSET ON OPTIMIZE OPTION OPTIONALLY OR ORDER OUT OUTER OUTFILE OVER
  PARALLEL PARTITION PERCENT_RANK PRECISION PRIMARY PROCEDURE PURGE QUALIFY RANGE RANK READ READS READ_WRITE REAL RECURSIVE
  REFERENCES REGEXP RELEASE RENAME REPEAT REPLACE REQUIRE RESIGNAL RESTRICT RETURN RETURNING REVOKE RIGHT RLIKE ROW ROWS
  ROW_NUMBER SCHEMA SCHEMAS SECOND_MICROSECOND SELECT SENSITIVE SEPARATOR SET SHOW SIGNAL SMALLINT SPATIAL SPECIFIC SQL
  SQLEXCEPTION SQLSTATE SQLWARNING SSL STARTING STORED STRAIGHT_JOIN SYSTEM TABLE TABLESAMPLE TERMINATED THEN TINYBLOB
  TINYINT TINYTEXT TO TRAILING TRIGGER TRUE UNDO UNION UNIQUE UNLOCK UNSIGNED UPDATE USAGE USE USING UTC_DATE UTC_TIME
  UTC_TIMESTAMP VALUES VARBINARY VARCHAR VARYING VIRTUAL WHEN WHERE WHILE WINDOW WITH WRITE XOR YEAR_MONTH ZEROFILL`);

const PLAIN_UNITS = words('MICROSECOND SECOND MINUTE HOUR DAY WEEK MONTH QUARTER YEAR');

const COMPOUND_UNITS = words(`
  SECOND_MICROSECOND MINUTE_MICROSECOND MINUTE_SECOND HOUR_MICROSECOND HOUR_SECOND HOUR_MINUTE DAY_MICROSECOND DAY_SECOND
  DAY_MINUTE DAY_HOUR YEAR_MONTH`);

const { lexical, keywords, statements, builtins, semantics } = standard;

/** MySQL and MariaDB, in the default SQL mode: double quotes make a string, and `||` is OR. */
export const mysql: Dialect = {
  name: 'mysql',
  ...caseless('`', NEED_QUOTES),

  lexical: {
    ...lexical,
    nameQuotes: '`',
    stringQuotes: `'"`,
    backslashEscapes: true,
    binaryPrefixes: 'xXbB',
    lineComments: ['--', '#'],
    symbols: words('( ) , . .. ; : := ? + - * / % ~ ! & && | || ^ = <> != < <= > >= <=> << >> -> ->>'),
    scanner,
  },

  keywords: {
    ...keywords,
    notAliases: [...keywords.notAliases, ...words('FORCE IGNORE LOCK PARTITION RETURNING STRAIGHT_JOIN USE')],
  },

  operators: {
    infix: precedences({
      'OR || XOR': Precedence.or,
      'AND &&': Precedence.and,
      '= <> != < <= > >= <=> IS IN BETWEEN LIKE RLIKE REGEXP NOT MEMBER SOUNDS': Precedence.comparison,
      '|': Precedence.bitOr,
      '&': Precedence.bitAnd,
      '<< >>': Precedence.shift,
      '+ -': Precedence.sum,
      '* / % ^ DIV MOD': Precedence.product,
    }),
    prefix: precedences({ NOT: Precedence.not, '- + ~ ! BINARY': Precedence.sign }),
    patterns: new Set(words('LIKE RLIKE REGEXP')),
    suffixes: words('-> ->> AT'),
  },

  statements: {
    parsed: [
      ...statements.parsed,
      ...phrases('INSERT IGNORE, REPLACE INTO, LOAD DATA, RENAME TABLE, CREATE TRIGGER, CREATE EVENT, CREATE DEFINER'),
    ],
    ignored: [],
  },

  builtins: {
    ...builtins,
    bareFunctions: new Set([...builtins.bareFunctions, ...words('CURRENT_ROLE UTC_DATE UTC_TIME UTC_TIMESTAMP')]),
    timeUnits: new Set([...PLAIN_UNITS, ...PLAIN_UNITS.map((unit) => `SQL_TSI_${unit}`), ...COMPOUND_UNITS]),
    pseudoColumns: new Set(words('_rowid row_start row_end')),
    functionKind: functionKinds({
      aggregate: 'group_concat json_arrayagg json_objectagg st_collect',
      unrepeatable: `benchmark curtime get_lock is_free_lock is_used_lock last_insert_id lastval load_file localtime
        localtimestamp random_bytes release_lock setval sleep sysdate utc_time utc_timestamp`,
    }),
    wellKnown: wellKnown(`any_value bit_and bit_or bit_xor concat_ws date date_add date_format date_sub datediff day if
      ifnull month std substring year`),
  },

  features: {
    ...standard.features,
    adjacentStrings: true,
    quotedCollations: true,
    countsFromEnd: true,
    looseCommas: true,
  },

  semantics: {
    ...semantics,
    defaultSchema: 'default',
    variables: 'win',
    aliasesInSubqueries: true,
    unnamedCasts: true,
    lateralsLookOut: true,
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])(?:mysql|mariadb)(?![a-z])/i,
    functions: new Set(words('group_concat str_to_date')),
    text: anyOf([
      /\/\*!|(?:^|\n)DELIMITER[ \t]+[$/;|~]/,
      /\)\s*ENGINE\s*=\s*(?:InnoDB|MyISAM|Aria)\b|\bDEFAULT\s+CHARSET\b|\bCREATE\s+(?:DEFINER|ALGORITHM)\s*=/,
      /(?:\bNULL|INT|\bINTEGER|\bKEY|\d\))\s+AUTO_INCREMENT\b|\b(?:DATA|LOCAL)\s+INFILE\b/,
      /\bON\s+DUPLICATE\s+KEY\b|\bINSERT\s+IGNORE\s+INTO\b|(?:^|[;\n])REPLACE\s+INTO\b/,
      /\b(?:STRAIGHT_JOIN|SQL_CALC_FOUND_ROWS|UNLOCK\s+TABLES|FOREIGN_KEY_CHECKS)\b|\b(?:FORCE|USE)\s+INDEX\s*\(/,
      /\b(?:GROUP_CONCAT|STR_TO_DATE)\s*\(|\b(?:TINY|SMALL|MEDIUM|BIG)?INT(?:\(\d+\))?\s+UNSIGNED\b/,
    ]),
  },

  grammar: mysqlGrammar,
};
