import { type FunctionKind, words } from './dialect';

/** Spark's aggregates. In any other dialect, such a name is taken for one unless the workspace defines it. */
export const AGGREGATES = new Set(
  words(`any any_value approx_count_distinct approx_percentile approx_top_k array_agg avg
  bit_and bit_or bit_xor bitmap_construct_agg bitmap_or_agg bool_and bool_or collect_list collect_set corr count
  count_if count_min_sketch covar_pop covar_samp every first first_value grouping grouping_id histogram_numeric
  hll_sketch_agg hll_union_agg kurtosis last last_value listagg max max_by mean measure median min min_by mode
  percentile percentile_approx percentile_cont percentile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2
  regr_slope regr_sxx regr_sxy regr_syy schema_of_json_agg schema_of_variant_agg skewness some std stddev stddev_pop
  stddev_samp string_agg sum try_avg try_sum var_pop var_samp variance`),
);

const EVERYWHERE = words(`abs avg cast coalesce concat count dense_rank extract first_value grouping lag last_value lead
  length lower max min nullif rank replace round row_number stddev stddev_pop stddev_samp substr sum trim upper var_pop
  var_samp variance`);

/** The built-ins that all dialects share, and these. */
export function wellKnown(own = ''): ReadonlySet<string> {
  return new Set([...EVERYWHERE, ...words(own)]);
}

export function aiFunctionKind(name: string): FunctionKind | undefined {
  return name.startsWith('ai_') ? 'model' : undefined;
}
