import { clickhouseGrammar } from '../grammar/clickhouse';
import { scanner } from '../grammar/clickhouse/scanner';
import {
  anyOf,
  type Dialect,
  type FunctionKind,
  functionKinds,
  phrases,
  Precedence,
  precedences,
  words,
} from './dialect';
import { wellKnown } from './functions';
import { caseless } from './letter-case';
import { standard } from './standard';

const RESERVED = [...standard.keywords.reserved, 'PREWHERE', 'QUALIFY'];

const NOT_ALIASES = words(`
  ALL ANTI ANY ARRAY ASC ASOF CROSS DESC END FETCH FINAL FOR FORMAT FULL GLOBAL GROUP INNER INSERT LEFT LIMIT NATURAL
  OFFSET ORDER PASTE RIGHT SAMPLE SEMI SETTINGS WINDOW`);

const TIME_UNITS = words('YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND NANOSECOND');

const listedKind = functionKinds({
  aggregate: `any anyheavy anylast argmax argmin avg avgweighted boundingratio contingency corr count cramersv deltasum
    deltasumtimestamp entropy exponentialmovingaverage first_value histogram intervallengthsum kurtpop kurtsamp
    last_value max maxintersections min rankcorr retention sequencecount sequencematch sequencenextnode
    simplelinearregression singlevalueornull skewpop skewsamp sparkbar studentttest sum sumcount sumkahan
    sumwithoverflow theilsu topk topkweighted welchttest windowfunnel`,
  series: 'timeslots',
  unrepeatable: `arrayshuffle currentdatabase currentuser generateserialid generatesnowflakeid generateulid
    generateuuidv4 generateuuidv7 getmacro getsetting now64 nowinblock rand32 rand64 randbernoulli randcanonical
    randconstant randnormal randomfixedstring randomprintableascii randomstring randuniform rownumberinallblocks`,
});

const AGGREGATE_FAMILIES =
  /^(?:uniq|quantile|median|group(?:array|uniqarray|bit|concat)|(?:stddev|var|covar)(?:pop|samp)|summap)/;

/** The endings that make one aggregate of another, as in `sumIf` and `uniqMergeState`. */
const COMBINATOR = /(?:if|array|map|(?:simple)?state|merge|foreach|distinct|ordefault|ornull|resample|argm(?:in|ax))$/;

const MAX_COMBINATORS = 4;

function functionKind(name: string): FunctionKind | undefined {
  if (AGGREGATE_FAMILIES.test(name)) return 'aggregate';
  let base = name;
  for (let count = 0; count < MAX_COMBINATORS && listedKind(base) === undefined; count++)
    base = base.replace(COMBINATOR, '');
  return listedKind(base);
}

export const clickhouse: Dialect = {
  name: 'clickhouse',
  ...caseless('`', [...RESERVED, ...NOT_ALIASES, ...words('NULL TRUE FALSE INF NAN INTERVAL')]),

  lexical: {
    ...standard.lexical,
    nameQuotes: '`"',
    backslashEscapes: true,
    hexEscapes: true,
    escapesInNames: true,
    binaryPrefixes: 'xXbB',
    lineComments: ['--', '//', '# ', '#!'],
    nestedComments: true,
    symbols: words('( ) [ ] { } , . ; : :: ? + - * / % || = == <> != < <= > >= <=> ->'),
    scanner,
  },

  keywords: {
    reserved: RESERVED,
    clauses: [...standard.keywords.clauses, ...phrases('ARRAY JOIN, LEFT ARRAY, COMMENT <string>')],
    notAliases: NOT_ALIASES,
  },

  operators: {
    ...standard.operators,
    infix: {
      ...standard.operators.infix,
      ...precedences({ '== <=> ILIKE REGEXP GLOBAL': Precedence.comparison, 'DIV MOD': Precedence.product }),
    },
    patterns: new Set(words('LIKE ILIKE REGEXP')),
  },

  statements: {
    parsed: [
      ...standard.statements.parsed,
      ...phrases('CREATE DICTIONARY, DROP DICTIONARY, DROP DATABASE, RENAME TABLE, EXCHANGE TABLES, OPTIMIZE TABLE'),
    ],
    ignored: [],
  },

  builtins: {
    ...standard.builtins,
    bareFunctions: new Set(words('CURRENT_DATE CURRENT_TIMESTAMP CURRENT_USER')),
    unitFunctions: new Set(
      words('DATE TIMESTAMP').flatMap((kind) => words('ADD _ADD SUB _SUB DIFF _DIFF').map((verb) => kind + verb)),
    ),
    timeUnits: new Set([
      ...TIME_UNITS.flatMap((unit) => [unit, `${unit}S`, `SQL_TSI_${unit}`]),
      ...words('YYYY YY QQ Q MM M WK WW DD D HH H MI N SS S MS MCS NS'),
    ]),
    tableFunctions: new Map([
      ['numbers', ['number']],
      ['numbers_mt', ['number']],
      ['zeros', ['zero']],
      ['zeros_mt', ['zero']],
      ['generate_series', ['generate_series']],
      ['generateseries', ['generate_series']],
    ]),
    pseudoColumns: new Set(
      words(`_part _part_index _part_offset _part_starting_offset _part_uuid _part_data_version _partition_id
      _partition_value _sample_factor _row_exists _block_number _block_offset _disk_name _shard_num _table _database
      _path _file _size _time _etag _headers _topic _key _offset _partition _timestamp _timestamp_ms _raw_message
      _raw_record _error _subject _exchange_name _channel_id _delivery_tag _redelivered _message_id _filename`),
    ),
    functionKind,
    wellKnown: wellKnown(
      'array concat_ws date date_add date_sub date_trunc datediff day if ifnull month substring year',
    ),
  },

  // Lambdas are read by the dialect's own rule, since the aliases inside one need care.
  features: { ...standard.features, quotedCollations: true, frameGroups: true },

  semantics: {
    ...standard.semantics,
    defaultSchema: 'default',
    valuesPrefix: 'c',
    aliases: 'everywhere',
    dottedColumns: true,
    starSkipsComputed: true,
    leftWins: true,
    aliasKeepsName: true,
    dottedFields: true,
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])click_?house(?![a-z])/i,
    functions: new Set(
      words(`multiif dictget tostartofday tostartofhour tostartofmonth toyyyymm uniqexact grouparray
      jsonextractstring todatetime64`),
    ),
    text: anyOf([
      /\bENGINE[\s=]+\w{0,40}MergeTree\b|\)\s*ENGINE\s*=\s*(?:Kafka|TinyLog|StripeLog|S3Queue)\b|\bENGINE\s*=\s*Distributed\s*\(/,
      /\bON\s+CLUSTER\s+(?:\w+\s+)?(?:\(|ENGINE\b|TO\b|ADD\b|DROP\b|MODIFY\b|SYNC\b)|\bCREATE\s+DICTIONARY\s+[\w"`]/,
      /\b(?:LEFT|INNER)\s+ARRAY\s+JOIN\b|\bARRAY\s+JOIN\s+(?:\[|[\w.]+\s*(?:[(,;]|AS\s+\w+\s*(?:[,;)]|WHERE\b|GROUP\b|$)))/,
      /\bPREWHERE\s+[\w(]|\bGLOBAL\s+(?:NOT\s+)?IN\s*\(\s*SELECT\b|\bEXCHANGE\s+TABLES\b/,
      /\bMATERIALIZED\s+VIEW\s+(?:IF\s+NOT\s+EXISTS\s+)?[\w.`"]+\s+TO\s+[\w`"]/,
      /\b(?:LowCardinality|AggregateFunction|FixedString|DateTime64)\s*\(|\bNullable\s*\(\s*(?:U?Int\d|String\s*\))/,
      /\bFORMAT\s+(?:JSONEachRow|TabSeparated|CSVWithNames)|\{\w+:\s*(?:U?Int\d+|Identifier)\}/,
      /\b(?:multiIf|dictGet|toStartOf(?:Day|Hour|Month)|toYYYYMM|uniqExact|groupArray|JSONExtractString|toDateTime64)\s*\(/,
    ]),
  },

  grammar: clickhouseGrammar,
};
