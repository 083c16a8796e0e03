import { bigqueryGrammar } from '../grammar/bigquery';
import { scanToken, stringValue } from '../grammar/bigquery/tokens';
import { anyOf, type Dialect, functionKinds, phrases, Precedence, precedences, words } from './dialect';
import { wellKnown } from './functions';
import { caseless } from './letter-case';
import { standard } from './standard';

/** The parser takes most of these as names, but BigQuery does not. */
const NEED_QUOTES =
  words(`ALL AND ANY ARRAY AS ASC ASSERT_ROWS_MODIFIED AT BETWEEN BY CASE CAST COLLATE CONTAINS CREATE CROSS CUBE CURRENT
  DEFAULT DEFINE DESC DISTINCT ELSE END ENUM ESCAPE EXCEPT EXCLUDE EXISTS EXTRACT FALSE FETCH FOLLOWING FOR FROM FULL
  GRAPH_TABLE GROUP GROUPING GROUPS HASH HAVING IF IGNORE IN INNER INTERSECT INTERVAL INTO IS JOIN LATERAL LEFT LIKE
  LIMIT LOOKUP MERGE NATURAL NEW NO NOT NULL NULLS OF ON OR ORDER OUTER OVER PARTITION PRECEDING PROTO QUALIFY RANGE
  RECURSIVE RESPECT RIGHT ROLLUP ROWS SELECT SET SOME STRUCT TABLESAMPLE THEN TO TREAT TRUE UNBOUNDED UNION UNNEST
  USING WHEN WHERE WINDOW WITH WITHIN`);

export const bigquery: Dialect = {
  name: 'bigquery',
  ...caseless('`', NEED_QUOTES),

  lexical: {
    ...standard.lexical,
    nameQuotes: '`',
    stringQuotes: `'"`,
    backslashEscapes: true,
    escapesInNames: true,
    binaryPrefixes: '',
    lineComments: ['--', '#'],
    symbols: words('( ) [ ] { } , . ; : :: ? @ @@ + - * / ~ ^ & | || |> << >> = <> != < <= > >= -> =>'),
    scanner: () => scanToken,
    stringValue,
  },

  keywords: {
    reserved: [...standard.keywords.reserved, 'QUALIFY'],
    clauses: standard.keywords.clauses,
    notAliases: words(`
      ASC AT CROSS DESC DO END FOR FULL GROUP INNER LEFT LIMIT MATCH_RECOGNIZE NATURAL ORDER OUTER PIVOT RIGHT SET
      TABLESAMPLE UNPIVOT WINDOW`),
  },

  operators: {
    infix: precedences({
      OR: Precedence.or,
      AND: Precedence.and,
      '= <> != < <= > >= IS IN BETWEEN LIKE NOT': Precedence.comparison,
      '|': Precedence.bitOr,
      '^': Precedence.bitXor,
      '&': Precedence.bitAnd,
      '<< >>': Precedence.shift,
      '+ -': Precedence.sum,
      '* / ||': Precedence.product,
    }),
    prefix: { ...standard.operators.prefix, '~': Precedence.sign },
    patterns: standard.operators.patterns,
    suffixes: ['('],
  },

  statements: {
    parsed: [
      ...standard.statements.parsed.filter((phrase) => phrase !== 'COMMENT ON'),
      ...phrases('CREATE EXTERNAL, CREATE SNAPSHOT, CREATE MODEL, EXECUTE IMMEDIATE, EXPORT DATA, LOAD DATA'),
    ],
    ignored: [],
  },

  builtins: {
    ...standard.builtins,
    bareFunctions: new Set(words('CURRENT_DATE CURRENT_DATETIME CURRENT_TIME CURRENT_TIMESTAMP')),
    timeUnits: new Set(
      words(`YEAR ISOYEAR QUARTER MONTH WEEK ISOWEEK DAY DAYOFWEEK DAYOFYEAR HOUR MINUTE SECOND MILLISECOND MICROSECOND
      NANOSECOND PICOSECOND`),
    ),
    literalTypes: new Set(words('DATE DATETIME TIME TIMESTAMP NUMERIC BIGNUMERIC DECIMAL BIGDECIMAL JSON')),
    changeColumns: words('_CHANGE_TYPE _CHANGE_TIMESTAMP'),
    pseudoColumns: new Set(words('_table_suffix _partitiontime _partitiondate _file_name')),
    functionKind: functionKinds({
      aggregate: `approx_quantiles approx_top_count approx_top_sum array_concat_agg countif logical_and logical_or
        st_centroid_agg st_extent st_union_agg hll_count.init hll_count.merge hll_count.merge_partial`,
      series: 'generate_array generate_date_array generate_timestamp_array generate_range_array',
      unrepeatable: 'current_datetime generate_uuid session_user',
    }),
    wellKnown:
      wellKnown(`any_value approx_count_distinct array array_agg bit_and bit_or bit_xor corr date date_add date_sub
      date_trunc if ifnull max_by min_by split string_agg struct substring`),
  },

  features: { lambdas: true, colonPaths: false, adjacentStrings: true, quotedCollations: true, nestedJoins: true },

  semantics: {
    ...standard.semantics,
    defaultSchema: 'default',
    variables: 'yield',
    wholeRows: true,
    impliedUnnest: true,
    impliedName(expression) {
      const last = expression.kind === 'access' ? expression.selectors.at(-1) : undefined;
      return last?.kind === 'field' ? last.name.text : undefined;
    },
    dottedFields: true,
    forwardCtes: true,
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])big_?query(?![a-z])/i,
    functions: new Set(
      words('safe_divide generate_array generate_date_array datetime_diff datetime_trunc timestamp_trunc unnest'),
    ),
    text: anyOf([
      /\b(?:FROM|JOIN|INTO|TABLE|VIEW)\s+`(?:[\w-]{1,60}\.)?\w{1,100}\.[\w*]{1,200}`(?!\.)/,
      /\bREPLACE\s+PROPERTY\s+GRAPH\s+[\w.`-]{1,200}\s+NODE\b|\bGRAPH_TABLE\s*\(\s*[\w.`-]{1,200}\s+MATCH\s*\(\w{0,60}:/,
      /\bIN\s+UNNEST\s*\(|\bWITH\s+OFFSET\b|\bSELECT\s+AS\s+(?:STRUCT|VALUE)\b/,
      /\[\s*(?:SAFE_)?(?:OFFSET|ORDINAL)\s*\(|\b_(?:TABLE_SUFFIX|PARTITIONTIME|PARTITIONDATE)\b/,
      /\b(?:SAFE_CAST|SAFE_DIVIDE|GENERATE_(?:DATE_)?ARRAY|DATETIME_(?:DIFF|TRUNC)|TIMESTAMP_TRUNC)\s*\(/,
      /\bEXPORT\s+DATA\s+OPTIONS\b|\bFROM\s+FILES\s*\(\s*\w+\s*=[^>]|\bEXCEPTION\s+WHEN\s+ERROR\s+THEN\b|\(\s*MODEL\s+`/,
    ]),
  },

  grammar: bigqueryGrammar,
};
