import { phrases, Precedence, precedences, words, type Dialect } from './dialect';
import { AGGREGATES, aiFunctionKind, wellKnown } from './functions';

const RESERVED = words(`
  AND AS BETWEEN CASE DISTINCT ELSE EXCEPT FROM HAVING IN INTERSECT INTO IS JOIN NOT ON OR QUALIFY SELECT THEN UNION
  USING WHEN WHERE WITH`);

const LITERAL_WORDS = words('NULL TRUE FALSE');

const TIME_UNITS = words('YEAR QUARTER MONTH WEEK DAY DAYOFYEAR HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND');

/** Objects that hold no columns, so that making, changing or dropping one has no bearing on lineage. */
const OTHER_OBJECTS = phrases(`
  CATALOG, FOREIGN CATALOG, SCHEMA, DATABASE, NAMESPACE, VOLUME, EXTERNAL VOLUME, EXTERNAL LOCATION, CONNECTION, SERVER,
  CREDENTIAL, STORAGE CREDENTIAL, SERVICE CREDENTIAL, SHARE, RECIPIENT, PROVIDER, GROUP, ROLE, USER, POLICY, INDEX,
  BLOOMFILTER INDEX, GOVERNED TAG`);

function quote(text: string): string {
  const upper = text.toUpperCase();
  const isPlain = /^[A-Za-z_]\w*$/.test(text) && !RESERVED.includes(upper) && !LITERAL_WORDS.includes(upper);
  return isPlain ? text : `\`${text.replaceAll('`', '``')}\``;
}

/** Databricks SQL, which takes in Spark SQL. */
export const databricks: Dialect = {
  name: 'databricks',
  fold: (text: string): string => text.toLowerCase(),
  quote,

  lexical: {
    nameQuotes: '`',
    stringQuotes: `'"`,
    backslashEscapes: true,
    rawPrefixes: 'rR',
    binaryPrefixes: 'xX',
    dollarStrings: true,
    lineComments: ['--'],
    nestedComments: true,
    sparkComments: true,
    numberSuffixes: words('BD D F L S Y'),
    symbols: words(
      '( ) [ ] , . ; : :: ?:: ? @ + - * / % ~ ! & | ^ || |> = == <> != < <= > >= <=> !< !> << >> >>> -> =>',
    ),
  },

  keywords: {
    reserved: RESERVED,
    clauses: phrases(`
      GROUP BY, ORDER BY, SORT BY, CLUSTER BY, DISTRIBUTE BY, PARTITION BY, SEQUENCE BY, LATERAL VIEW, LIMIT <number>,
      INNER JOIN, CROSS JOIN, NATURAL JOIN, SEMI JOIN, ANTI JOIN, FULL JOIN, FULL OUTER, LEFT JOIN, LEFT OUTER,
      LEFT SEMI, LEFT ANTI, RIGHT JOIN, RIGHT OUTER, INSERT INTO, INSERT OVERWRITE`),
    notAliases: words(`
      ANTI ASC CROSS DESC DO END FETCH FOR FULL GROUP INNER INSERT LATERAL LEFT LIMIT MINUS NATURAL OFFSET ORDER PIVOT
      RIGHT SEMI SET TABLESAMPLE UNPIVOT WINDOW`),
  },

  operators: {
    infix: precedences({
      OR: Precedence.or,
      AND: Precedence.and,
      '= == <> != < <= > >= <=> !< !> IS IN BETWEEN LIKE ILIKE RLIKE REGEXP NOT !': Precedence.comparison,
      '|': Precedence.bitOr,
      '^': Precedence.bitXor,
      '&': Precedence.bitAnd,
      '<< >> >>>': Precedence.shift,
      '+ - ||': Precedence.sum,
      '* / % DIV': Precedence.product,
    }),
    prefix: {
      NOT: Precedence.not,
      '!': Precedence.not,
      '-': Precedence.sign,
      '+': Precedence.sign,
      '~': Precedence.sign,
    },
    patterns: new Set(words('LIKE ILIKE RLIKE REGEXP')),
  },

  statements: {
    parsed: phrases(`
      SELECT, WITH, INSERT INTO, INSERT OVERWRITE, INSERT WITH, MERGE INTO, MERGE WITH, UPDATE, DELETE FROM, COPY INTO,
      TRUNCATE TABLE, APPLY CHANGES, AUTO CDC, CREATE OR, CREATE TABLE, CREATE VIEW, CREATE MATERIALIZED,
      CREATE STREAMING, CREATE LIVE, CREATE INCREMENTAL, CREATE TEMP, CREATE TEMPORARY, CREATE GLOBAL, CREATE PRIVATE,
      CREATE EXTERNAL, CREATE FUNCTION, CREATE PROCEDURE, CREATE FLOW, CREATE WIDGET, REPLACE TABLE, CACHE TABLE,
      CACHE LAZY, ALTER TABLE, ALTER VIEW, ALTER MATERIALIZED, ALTER STREAMING, DROP TABLE, DROP VIEW,
      DROP MATERIALIZED, DROP STREAMING, DROP TEMP, DROP TEMPORARY, COMMENT ON, USE, USE CATALOG, USE SCHEMA,
      USE DATABASE, SET, SET VAR, SET VARIABLE, DECLARE, DECLARE OR, DECLARE VARIABLE, EXECUTE IMMEDIATE, CALL, BEGIN,
      EXPLAIN, DESCRIBE, DESCRIBE TABLE, DESCRIBE HISTORY, DESC, GRANT, REVOKE, DENY, FETCH, GET`),
    ignored: [
      ...['CREATE', 'ALTER', 'DROP'].flatMap((verb) => OTHER_OBJECTS.map((object) => `${verb} ${object} …`)),
      ...phrases(`
        CREATE OR REPLACE POLICY …, CREATE OR REPLACE CONNECTION …, DROP FUNCTION …, DROP TEMPORARY FUNCTION …,
        DROP TEMP FUNCTION …, DROP PROCEDURE …, DROP VARIABLE …, DROP TEMPORARY VARIABLE …, DROP TEMP VARIABLE …,
        DROP FLOW …, ALTER FUNCTION …, UNDROP …, SHOW …, OPTIMIZE …, VACUUM …, ANALYZE …, REORG …, RESTORE …, REFRESH …,
        REPAIR TABLE …, MSCK …, FSCK …, CONVERT TO …, GENERATE …, SYNC …, CACHE SELECT …, UNCACHE TABLE …, CLEAR CACHE,
        LOAD DATA …, LIST …, ADD JAR …, ADD JARS …, ADD FILE …, ADD FILES …, ADD ARCHIVE …, ADD ARCHIVES …, PUT …,
        REMOVE …, RESET, SET TIME ZONE …, SET TAG ON …, UNSET TAG ON …, SET RECIPIENT …, SET ROLE …, BEGIN TRANSACTION,
        START TRANSACTION, COMMIT, ROLLBACK, LEAVE …, ITERATE …, SIGNAL …, RESIGNAL, OPEN …, CLOSE …`),
    ],
  },

  builtins: {
    bareFunctions: new Set(words('CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER SESSION_USER')),
    unitFunctions: new Set(words('DATEADD DATE_ADD DATEDIFF DATE_DIFF TIMEDIFF TIMESTAMPADD TIMESTAMPDIFF')),
    timeUnits: new Set(TIME_UNITS.flatMap((unit) => [unit, `${unit}S`])),
    literalTypes: new Set(words('DATE TIME TIMESTAMP TIMESTAMP_LTZ TIMESTAMP_NTZ')),
    fileFormats: new Set(words('avro binaryfile csv delta excel iceberg json orc parquet text xml')),
    changeColumns: words('_change_type _commit_version _commit_timestamp'),
    pseudoColumns: new Set(words('_metadata _rescued_data _object_metadata')),
    wellKnown: new Set([
      ...AGGREGATES,
      ...wellKnown(`array concat_ws date date_add date_format date_sub date_trunc datediff day explode if iff ifnull
        month nvl nvl2 split struct substring to_date to_timestamp year`),
    ]),
    groupingId: 'grouping__id',
    functionKind: aiFunctionKind,
  },

  features: { lambdas: true, colonPaths: true, adjacentStrings: true },

  semantics: {
    defaultSchema: 'default',
    valuesPrefix: 'col',
    pipelines: true,
    aliases: 'later items',
    numberedColumns: false,
    namedPaths: true,
    variables: 'yield',
    bareRowColumns: true,
    dottedFields: true,
    usingTakesFirst: true,
  },

  signs: {
    text: /\b(?:USING\s+DELTA|TBLPROPERTIES|LATERAL\s+VIEW|(?:STREAMING|LIVE)\s+TABLE|OR\s+REFRESH|USE\s+CATALOG|ZORDER\s+BY|APPLY\s+CHANGES|READ_FILES)\b/i,
  },

  grammar: {},
};
