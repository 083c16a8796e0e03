import { databricks } from './databricks';
import { type Dialect, phrases, Precedence, precedences, words } from './dialect';
import { wellKnown } from './functions';

/** The parts of a dialect that hold for standard SQL. The others start from these. */
export const standard: Pick<
  Dialect,
  'lexical' | 'keywords' | 'operators' | 'statements' | 'builtins' | 'features' | 'semantics'
> = {
  lexical: {
    nameQuotes: '"',
    stringQuotes: "'",
    backslashEscapes: false,
    rawPrefixes: '',
    binaryPrefixes: 'xX',
    dollarStrings: false,
    lineComments: ['--'],
    nestedComments: false,
    numberSuffixes: [],
    symbols: words('( ) [ ] , . ; : ? + - * / % || = <> != < <= > >= =>'),
  },

  keywords: {
    reserved: databricks.keywords.reserved.filter((word) => word !== 'QUALIFY'),
    clauses: phrases(`
      GROUP BY, ORDER BY, PARTITION BY, LIMIT <number>, INNER JOIN, CROSS JOIN, NATURAL JOIN, FULL JOIN, FULL OUTER,
      LEFT JOIN, LEFT OUTER, RIGHT JOIN, RIGHT OUTER, INSERT INTO`),
    notAliases: words(
      'ASC CROSS DESC DO END FETCH FOR FULL GROUP INNER INSERT LATERAL LEFT LIMIT NATURAL OFFSET ORDER RIGHT SET WINDOW',
    ),
  },

  operators: {
    infix: precedences({
      OR: Precedence.or,
      AND: Precedence.and,
      '= <> != < <= > >= IS IN BETWEEN LIKE NOT': Precedence.comparison,
      '+ - ||': Precedence.sum,
      '* / %': Precedence.product,
    }),
    prefix: { NOT: Precedence.not, '-': Precedence.sign, '+': Precedence.sign },
    patterns: new Set(['LIKE']),
  },

  // Semicolons are needed, so only what cannot go on another statement is taken to begin one.
  statements: {
    parsed: phrases(`
      SELECT, WITH, UPDATE, INSERT INTO, MERGE INTO, DELETE FROM, TRUNCATE TABLE, CREATE OR, CREATE TABLE, CREATE VIEW,
      CREATE MATERIALIZED, CREATE TEMP, CREATE TEMPORARY, CREATE FUNCTION, CREATE PROCEDURE, CREATE SCHEMA,
      CREATE DATABASE, ALTER TABLE, ALTER VIEW, DROP TABLE, DROP VIEW, COMMENT ON, CREATE PROPERTY, ALTER PROPERTY,
      DROP PROPERTY`),
    ignored: [],
  },

  builtins: {
    bareFunctions: new Set(words('CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER LOCALTIME LOCALTIMESTAMP')),
    unitFunctions: new Set(),
    timeUnits: new Set(words('YEAR MONTH DAY HOUR MINUTE SECOND')),
    literalTypes: new Set(words('DATE TIME TIMESTAMP')),
    fileFormats: new Set(),
    changeColumns: [],
    pseudoColumns: new Set(),
    wellKnown: wellKnown(),
  },

  features: { lambdas: false, colonPaths: false, adjacentStrings: false },

  semantics: {
    defaultSchema: 'public',
    valuesPrefix: 'column',
    pipelines: false,
    aliases: 'after where',
    numberedColumns: false,
    namedPaths: false,
    variables: 'likely',
  },
};
