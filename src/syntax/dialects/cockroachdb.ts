import { cockroachdbGrammar } from '../grammar/cockroachdb';
import { anyOf, type Dialect, functionKinds, words } from './dialect';
import { postgres } from './postgres';

const { lexical, operators, builtins, statements } = postgres;

const ownFunctionKind = functionKinds({
  aggregate: 'concat_agg sqrdiff sum_int xor_agg',
  unrepeatable: 'unique_rowid unordered_unique_rowid with_min_timestamp with_max_staleness',
});

export const cockroachdb: Dialect = {
  ...postgres,
  name: 'cockroachdb',
  lexical: { ...lexical, symbols: [...lexical.symbols, ...words('{ } :::')] },
  operators: { ...operators, suffixes: [...(operators.suffixes ?? []), ':::'] },
  statements: { ...statements, parsed: [...statements.parsed, 'UPSERT INTO'] },

  builtins: {
    ...builtins,
    pseudoColumns: new Set(
      words(`rowid tableoid crdb_region crdb_internal_mvcc_timestamp crdb_internal_expiration crdb_internal_origin_id
      crdb_internal_origin_timestamp cdc_prev`),
    ),
    functionKind: (name) => ownFunctionKind(name) ?? builtins.functionKind?.(name),
  },

  signs: {
    path: /(?<![a-z]|(?:from|to)[_ -])(?:cockroach(?:db)?|crdb)(?![a-z])/i,
    functions: new Set(words('unique_rowid follower_read_timestamp')),
    text: anyOf([
      /\bUPSERT\s+INTO\s+[\w"]|\bAS\s+OF\s+SYSTEM\s+TIME\b|\bCREATE\s+CHANGEFEED\b|\bIMPORT\s+INTO\s+[\w"]/,
      /\bSET\s+CLUSTER\s+SETTING\b|\bCONFIGURE\s+ZONE\b|\bLOCALITY\s+(?:REGIONAL|GLOBAL)\b|\bCREATE\s+INVERTED\s+INDEX\b/,
      /\)\s*STORING\s*\(|,\s*FAMILY\s+[\w"]+\s*\(\s*[a-z_"]|\bunique_rowid\s*\(|\bcrdb_internal\b|@\{FORCE_INDEX\b/,
      /:::(?:STRING|INT8|TIMESTAMPTZ)\b/,
    ]),
  },

  grammar: cockroachdbGrammar,
};
