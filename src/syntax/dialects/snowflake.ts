import { snowflakeGrammar } from '../grammar/snowflake';
import { asPlaceholders, snowflakeScanner } from '../grammar/snowflake/scanner';
import { databricks } from './databricks';
import { anyOf, phrases, Precedence, words, type Dialect } from './dialect';
import { aiFunctionKind, wellKnown } from './functions';
import { storedInCapitals } from './letter-case';

/** The parser takes most of these as names, but Snowflake does not. */
const NEED_QUOTES =
  words(`ACCOUNT ALL ALTER AND ANY AS ASOF BETWEEN BY CASE CAST CHECK COLUMN CONNECT CONNECTION CONSTRAINT CREATE CROSS
  CURRENT CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DATABASE DELETE DISTINCT DROP ELSE EXCEPT EXISTS FALSE
  FOLLOWING FOR FROM FULL GRANT GROUP GSCLUSTER HAVING ILIKE IN INCREMENT INNER INSERT INTERSECT INTO IS ISSUE JOIN
  LATERAL LEFT LIKE LOCALTIME LOCALTIMESTAMP MATCH_CONDITION MINUS NATURAL NOT NULL OF ON OR ORDER ORGANIZATION QUALIFY
  REGEXP REVOKE RIGHT RLIKE ROW ROWS SAMPLE SCHEMA SELECT SET SOME START TABLE TABLESAMPLE THEN TO TRIGGER TRUE TRY_CAST
  UNION UNIQUE UPDATE USING VALUES VIEW WHEN WHENEVER WHERE WITH`);

const { keywords, operators, builtins } = databricks;

const SPARK_OPERATORS = words('== <=> !< !> ! | ^ & << >> >>> DIV');

const SPLIT_COLUMNS = words('SEQ INDEX VALUE');

export const snowflake: Dialect = {
  name: 'snowflake',
  ...storedInCapitals(NEED_QUOTES),

  lexical: {
    ...databricks.lexical,
    nameQuotes: '"',
    stringQuotes: "'",
    rawPrefixes: '',
    lineComments: ['--', '//'],
    hexEscapes: true,
    nestedComments: false,
    sparkComments: false,
    lettersEndNumbers: true,
    locations: true,
    numberSuffixes: [],
    scanner: snowflakeScanner,
    respell: asPlaceholders,
    symbols: words('( ) [ ] { } , . ; : :: := ? + - * / % ^ | || = <> != < <= > >= -> =>'),
  },

  keywords: {
    reserved: keywords.reserved,
    clauses: phrases(`
      GROUP BY, ORDER BY, PARTITION BY, CONNECT BY, START WITH, LIMIT <number>, INNER JOIN, CROSS JOIN, NATURAL JOIN,
      ASOF JOIN, DIRECTED JOIN, FULL JOIN, FULL OUTER, LEFT JOIN, LEFT OUTER, RIGHT JOIN, RIGHT OUTER, INSERT INTO`),
    notAliases: words(`
      ASC CROSS DESC DO END FETCH FOR FULL GROUP INNER INSERT LATERAL LEFT LIMIT MATCH_CONDITION MATCH_RECOGNIZE MINUS
      NATURAL OFFSET ORDER PIVOT RIGHT SAMPLE SET TABLESAMPLE UNPIVOT WINDOW`),
  },

  operators: {
    infix: Object.fromEntries(Object.entries(operators.infix).filter(([tag]) => !SPARK_OPERATORS.includes(tag))),
    prefix: { NOT: Precedence.not, '-': Precedence.sign, '+': Precedence.sign },
    patterns: operators.patterns,
  },

  // Snowflake needs its semicolons, so only what cannot go on another statement is taken to begin one.
  statements: {
    parsed: phrases(`
      SELECT, WITH, UPDATE, INSERT INTO, INSERT OVERWRITE, MERGE INTO, DELETE FROM, COPY INTO, TRUNCATE TABLE, CREATE OR,
      CREATE TABLE, CREATE VIEW, CREATE DYNAMIC, CREATE MATERIALIZED, CREATE SECURE, CREATE TRANSIENT, CREATE TEMP,
      CREATE TEMPORARY, CREATE EXTERNAL, CREATE STREAM, CREATE TASK, CREATE PIPE, CREATE STAGE, CREATE FUNCTION,
      CREATE PROCEDURE, CREATE SCHEMA, CREATE DATABASE, ALTER TABLE, ALTER VIEW, DROP TABLE, DROP VIEW, COMMENT ON,
      USE DATABASE, USE SCHEMA, USE ROLE, USE WAREHOUSE, EXECUTE IMMEDIATE`),
    ignored: [],
  },

  builtins: {
    ...builtins,
    bareFunctions: new Set(
      words(`CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP SQLCODE SQLERRM SQLSTATE
      SQLROWCOUNT SQLFOUND SQLNOTFOUND SQLID`),
    ),
    unitFunctions: new Set(),
    fileFormats: new Set(),
    tableFunctions: new Map([
      ['flatten', words('SEQ KEY PATH INDEX VALUE THIS')],
      ['split_to_table', SPLIT_COLUMNS],
      ['strtok_split_to_table', SPLIT_COLUMNS],
      ['generator', []],
    ]),
    changeColumns: words('METADATA$ACTION METADATA$ISUPDATE METADATA$ROW_ID'),
    pseudoColumns: new Set(words('metadata$filename metadata$file_row_number')),
    wellKnown:
      wellKnown(`any_value array_agg concat_ws corr count_if date date_trunc datediff day iff ifnull listagg max_by
      median min_by mode month nvl nvl2 percentile_cont percentile_disc split substring to_date to_timestamp year`),
    functionKind: aiFunctionKind,
  },

  features: {
    lambdas: true,
    colonPaths: true,
    adjacentStrings: false,
    omittedSchema: true,
    implicitRecursion: true,
    quotedCollations: true,
    escapedPatternLists: true,
    countsFromEnd: true,
    allByName: true,
    nestedJoins: true,
  },

  semantics: {
    defaultSchema: 'public',
    valuesPrefix: 'column',
    pipelines: false,
    aliases: 'where',
    numberedColumns: true,
    namedPaths: false,
    variables: 'marked',
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])snowflake(?![a-z]|[_ -]schema)/i,
    functions: new Set(words('flatten object_construct array_construct')),
    text: anyOf([
      /\b(?:CREATE|REPLACE|ALTER)\s+(?:TRANSIENT|SECURE|DYNAMIC|HYBRID|FILE\s+FORMAT|STORAGE\s+INTEGRATION)\s+\w/,
      /\b(?:CREATE|REPLACE)\s+(?:STAGE|PIPE|TASK|WAREHOUSE|STREAM(?=\s+\S+\s+ON\b|\s+IF\b))\s+[\w"${]/,
      /\b(?:FROM|JOIN|INTO)\s+@[\w~%"${]/,
      /\bUSE\s+(?:WAREHOUSE|ROLE)[ \t]+[\w"$]+\s*;|\bALTER\s+SESSION\s+SET\b|\bCOPY\s+GRANTS\b/,
      /\bINSERT\s+(?:OVERWRITE\s+)?(?:ALL|FIRST)\s+(?:INTO|WHEN)\b/,
      /\bFLATTEN\s*\(\s*INPUT\s*=>|\b(?:LATERAL\s+|TABLE\s*\(\s*)FLATTEN\s*\(|\b(?:OBJECT|ARRAY)_CONSTRUCT\s*\(/,
      /(?:\bSELECT|[,.])\s*\*\s*(?:EXCLUDE|RENAME)\s*[\w("]/,
      /\b(?:AT|BEFORE)\s*\(\s*(?:TIMESTAMP|OFFSET|STATEMENT|STREAM)\s*=>|\bMATCH_CONDITION\s*\(/,
      /\bEXECUTE\s+AS\s+(?:CALLER|OWNER)\b|\bLANGUAGE\s+JAVASCRIPT\b|\bLET\s+\w+[^;\n]{0,40}:=|\bAUTOINCREMENT\b/,
      /(?:^|\n)!(?:set|define|source)[ \t]+\w/,
      /\bPROCEDURE\b[^;]{0,500}?\)\s*RETURNS\b/,
    ]),
  },

  grammar: snowflakeGrammar,
};
