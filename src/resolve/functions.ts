import type { Dialect, FunctionKind } from '../syntax/dialects/dialect';

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

const AGGREGATES = words(`any any_value approx_count_distinct approx_percentile approx_top_k array_agg avg
  bit_and bit_or bit_xor bitmap_construct_agg bitmap_or_agg bool_and bool_or collect_list collect_set corr count
  count_if count_min_sketch covar_pop covar_samp every first first_value grouping grouping_id histogram_numeric
  hll_sketch_agg hll_union_agg kurtosis last last_value listagg max max_by mean measure median min min_by mode
  percentile percentile_approx percentile_cont percentile_disc regr_avgx regr_avgy regr_count regr_intercept regr_r2
  regr_slope regr_sxx regr_sxy regr_syy schema_of_json_agg schema_of_variant_agg skewness some std stddev stddev_pop
  stddev_samp string_agg sum try_avg try_sum var_pop var_samp variance`);

/** Their result is their first argument, unless that is NULL. */
export const FALLBACKS = words('coalesce nvl ifnull');

/** Their first argument chooses among the others. */
export const CHOICES = words('if iff nvl2');

/** Their result is not fixed by their arguments. A call with no argument is taken to be one of these too. */
const UNREPEATABLE = words(`rand randn random randstr uniform shuffle uuid secret try_secret getargument
  is_member is_account_group_member current_recipient current_date current_time current_timestamp now nextval reflect java_method
  http_request`);

/** They give many values from few constants: a calendar is generated, not hard-coded. */
const SERIES = words('sequence range generate_series');

export const CONSTANTS_WITHOUT_ARGUMENTS = words('array map struct named_struct pi e');

/** Functions that need no parentheses, but give way to a column of their name. */
export const BARE_FUNCTIONS = words('user grouping__id');

const EVERYDAY = words(`abs array cast concat concat_ws date date_add date_format date_sub date_trunc
  datediff day dense_rank explode extract lag lead length lower month nullif rank replace round row_number split struct
  substr substring to_date to_timestamp trim upper year`);

/** A built-in always wins over a workspace's function of its name. Listing one only saves a look-up. */
export function isWellKnown(name: string): boolean {
  return AGGREGATES.has(name) || EVERYDAY.has(name) || FALLBACKS.has(name) || CHOICES.has(name);
}

export function kindOfFunction(name: string, { builtins }: Dialect): FunctionKind | undefined {
  if (AGGREGATES.has(name)) return 'aggregate';
  return (
    builtins.functionKind?.(name) ?? (SERIES.has(name) ? 'series' : UNREPEATABLE.has(name) ? 'unrepeatable' : undefined)
  );
}
