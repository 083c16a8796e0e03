import { postgresGrammar } from '../grammar/postgres';
import { impliedName } from '../grammar/postgres/output-names';
import { PSQL_COMMANDS } from '../grammar/postgres/psql-scanner';
import { NAMED_OPERATORS, OTHER_OPERATOR, scanner, stringValue } from '../grammar/postgres/scanner';
import { anyOf, type Dialect, functionKinds, Precedence, precedences, words } from './dialect';
import { wellKnown } from './functions';
import { storedInLowerCase } from './letter-case';
import { standard } from './standard';

/** The parser takes most of these as names, but PostgreSQL does not. */
const NEED_QUOTES =
  words(`ALL ANALYSE ANALYZE AND ANY ARRAY AS ASC ASYMMETRIC AUTHORIZATION BETWEEN BINARY BOTH CASE CAST CHECK COLLATE
  COLLATION COLUMN CONCURRENTLY CONSTRAINT CREATE CROSS CURRENT_CATALOG CURRENT_DATE CURRENT_ROLE CURRENT_SCHEMA
  CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DEFERRABLE DESC DISTINCT DO ELSE END EXCEPT FALSE FETCH FOR FOREIGN
  FREEZE FROM FULL GRANT GROUP HAVING ILIKE IN INITIALLY INNER INTERSECT INTO IS ISNULL JOIN LATERAL LEADING LEFT LIKE
  LIMIT LOCALTIME LOCALTIMESTAMP NATURAL NOT NOTNULL NULL OFFSET ON ONLY OR ORDER OUTER OVERLAPS PLACING PRIMARY
  REFERENCES RETURNING RIGHT SELECT SESSION_USER SIMILAR SOME SYMMETRIC SYSTEM_USER TABLE TABLESAMPLE THEN TO TRAILING
  TRUE UNION UNIQUE USER USING VARIADIC VERBOSE WHEN WHERE WINDOW WITH`);

const { lexical, keywords, operators, builtins, features, semantics } = standard;

export const postgres: Dialect = {
  ...standard,
  name: 'postgres',
  ...storedInLowerCase(NEED_QUOTES),

  lexical: {
    ...lexical,
    binaryPrefixes: 'xXbB',
    nestedComments: true,
    lettersEndNumbers: true,
    symbols: [...words('( ) [ ] , . .. ; : :: :='), ...NAMED_OPERATORS, OTHER_OPERATOR, ...PSQL_COMMANDS],
    scanner,
    stringValue,
  },

  keywords: {
    ...keywords,
    reserved: [...keywords.reserved, 'RETURNING'],
    notAliases: [...keywords.notAliases, ...words('LOOP TABLESAMPLE')],
  },

  operators: {
    infix: precedences({
      OR: Precedence.or,
      AND: Precedence.and,
      '= <> != < <= > >= IS ISNULL NOTNULL IN BETWEEN LIKE ILIKE SIMILAR OVERLAPS NOT': Precedence.comparison,
      [`|| << >> ? @ # ${OTHER_OPERATOR}`]: Precedence.bitOr,
      '+ -': Precedence.sum,
      '* / % ^': Precedence.product,
    }),
    prefix: { ...operators.prefix, ...precedences({ [`@ # ${OTHER_OPERATOR}`]: Precedence.sign }) },
    patterns: new Set(words('LIKE ILIKE')),
    suffixes: words('AT UESCAPE'),
  },

  builtins: {
    ...builtins,
    bareFunctions: new Set([
      ...builtins.bareFunctions,
      ...words('CURRENT_CATALOG CURRENT_ROLE CURRENT_SCHEMA SESSION_USER SYSTEM_USER USER'),
    ]),
    pseudoColumns: new Set(words('ctid xmin xmax cmin cmax tableoid')),
    functionKind: functionKinds({
      aggregate: `json_agg jsonb_agg json_agg_strict jsonb_agg_strict json_object_agg jsonb_object_agg json_arrayagg
        json_objectagg range_agg range_intersect_agg xmlagg`,
      series: 'generate_series generate_subscripts',
      unrepeatable: `nextval currval setval current_setting set_config random_normal gen_random_bytes gen_salt uuidv7 age
        pg_read_file dblink_exec current_schemas`,
    }),
    wellKnown:
      wellKnown(`array array_agg bit_and bit_or bit_xor bool_and bool_or concat_ws corr covar_pop covar_samp date
      date_trunc every mode percentile_cont percentile_disc string_agg substring to_date to_timestamp`),
  },

  features: { ...features, adjacentStrings: true, frameGroups: true, looseCommas: true },

  semantics: {
    ...semantics,
    impliedName,
    wholeRows: true,
    aliasNamesValue: true,
    shortLists: true,
    aliasesAsWholeKeys: true,
    viewsBindNames: true,
    alsoLooksIn: 'default schema',
    forwardCtes: true,
    lateralsLookOut: true,
    checksUnusedWindows: true,
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])(?:postgres(?:ql)?|pgsql|psql)(?![a-z])/i,
    functions: new Set(words('jsonb_build_object jsonb_agg jsonb_array_elements jsonb_each pg_catalog.set_config')),
    text: anyOf([
      /\bLANGUAGE\s+plpgsql\b|\bDO\s+\$\w*\$|\bRETURNS\s+(?:SETOF|TRIGGER)\b|\bCREATE\s+(?:EXTENSION|UNLOGGED)\s+[\w"]/,
      /\bSET\s+search_path\s*(?:=|TO\b)|\bpg_catalog\.set_config\b|\bALTER\s+TABLE\s+ONLY\s+[\w"]+\.[\w"]/,
      /\bON\s+CONFLICT\s*(?:\(|DO\b|ON\s+CONSTRAINT\b)|\bSELECT\s+DISTINCT\s+ON\s*\(|\bFROM\s+STDIN\s*;/,
      /\b(?:CREATE|TEMP|TEMPORARY|ALTER|DROP)\s+PROPERTY\s+GRAPH\b|\bGRAPH_TABLE\s*\(\s*[\w."]{1,200}\s+MATCH\b/,
      /(?:^|\n)\\(?:copy|set|ir?|echo|connect|c|timing|restrict)\s/,
      /::(?:jsonb|regclass|character\s+varying)\b|\bjsonb_\w{1,30}\(|\b(?:BIG)?SERIAL\s+(?:PRIMARY\s+KEY|NOT\s+NULL)\b/,
    ]),
  },

  grammar: postgresGrammar,
};
