import type { Dialect, FunctionKind } from '../syntax/dialects/dialect';
import { AGGREGATES } from '../syntax/dialects/functions';

function words(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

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

/** Whether a name that no column or variable has is a function that needs no parentheses. */
export function isBareFunction(key: string, { builtins }: Dialect): boolean {
  return key === 'user' || key === builtins.groupingId;
}

export function kindOfFunction(name: string, { builtins }: Dialect): FunctionKind | undefined {
  if (AGGREGATES.has(name)) return 'aggregate';
  return (
    builtins.functionKind?.(name) ?? (SERIES.has(name) ? 'series' : UNREPEATABLE.has(name) ? 'unrepeatable' : undefined)
  );
}
