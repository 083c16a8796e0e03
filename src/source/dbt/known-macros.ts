import type { Macro } from './jinja/renderer';
import { parseTemplate } from './jinja/template';

/** What the commonest macros of dbt and dbt_utils mean for lineage. The columns are exact; the SQL is a sketch. */
const DEFINITIONS: Readonly<Record<string, string>> = {
  'any_value(expression)': 'any_value({{ expression }})',
  'array_append(array, new_element)': 'array_append({{ array }}, {{ new_element }})',
  'array_concat(array_1, array_2)': 'concat({{ array_1 }}, {{ array_2 }})',
  'array_construct(inputs=[], data_type=none)': "array({{ inputs | join(', ') }})",
  'bool_or(expression)': 'bool_or({{ expression }})',
  'cast(field, type)': 'cast({{ field }} as {{ type }})',
  'cast_bool_to_text(field)': 'cast({{ field }} as string)',
  'concat(fields)': "concat({{ fields | join(', ') }})",
  'current_timestamp()': 'current_timestamp()',
  'date(year, month, day)': 'make_date({{ year }}, {{ month }}, {{ day }})',
  'date_trunc(datepart, date)': "date_trunc('{{ datepart }}', {{ date }})",
  'dateadd(datepart, interval, from_date_or_timestamp)':
    'timestampadd({{ datepart }}, {{ interval }}, {{ from_date_or_timestamp }})',
  'datediff(first_date, second_date, datepart)': 'timestampdiff({{ datepart }}, {{ first_date }}, {{ second_date }})',
  'except()': 'except',
  'hash(field)': 'md5(cast({{ field }} as string))',
  'intersect()': 'intersect',
  'last_day(date, datepart)': 'last_day({{ date }})',
  'length(expression)': 'length({{ expression }})',
  'listagg(measure, delimiter_text="\',\'", order_by_clause=none, limit_num=none)':
    'listagg({{ measure }}, {{ delimiter_text }}){% if order_by_clause %} within group ({{ order_by_clause }}){% endif %}',
  'position(substring_text, string_text)': 'locate({{ substring_text }}, {{ string_text }})',
  'replace(field, old_chars, new_chars)': 'replace({{ field }}, {{ old_chars }}, {{ new_chars }})',
  'right(string_text, length_expression)': 'right({{ string_text }}, {{ length_expression }})',
  'safe_cast(field, type)': 'try_cast({{ field }} as {{ type }})',
  'split_part(string_text, delimiter_text, part_number)':
    'split_part({{ string_text }}, {{ delimiter_text }}, {{ part_number }})',
  'string_literal(value)': "'{{ value }}'",
  'type_bigint()': 'bigint',
  'type_boolean()': 'boolean',
  'type_float()': 'float',
  'type_int()': 'int',
  'type_numeric()': 'decimal(28, 6)',
  'type_string()': 'string',
  'type_timestamp()': 'timestamp',

  'date_spine(datepart, start_date, end_date)':
    'select timestampadd({{ datepart }}, id, {{ start_date }}) as date_{{ datepart }} from range(1) where {{ end_date }} is not null',
  'deduplicate(relation, partition_by, order_by)':
    'select * from {{ relation }} qualify row_number() over (partition by {{ partition_by }} order by {{ order_by }}) = 1',
  'generate_series(upper_bound)': 'select id + 1 as generated_number from range({{ upper_bound }})',
  'generate_surrogate_key(field_list)': "md5(concat_ws('-', {{ field_list | join(', ') }}))",
  'group_by(n)': "group by {{ range(1, n + 1) | join(', ') }}",
  "pivot(column, values, alias=true, agg='sum', cmp='=', prefix='', suffix='', then_value=1, else_value=0, quote_identifiers=true, distinct=false)": `{% for value in values -%}
    {{ agg }}({{ 'distinct ' if distinct }}case when {{ column }} {{ cmp }} '{{ value | string | replace("'", "") }}' then {{ then_value }} else {{ else_value }} end)
    {%- if alias %} as \`{{ prefix ~ (value if quote_identifiers else value | string | lower | replace(' ', '_') | replace('-', '_')) ~ suffix }}\`{% endif %}{{ ', ' if not loop.last }}{% endfor %}`,
  'safe_add(field_list)': "({{ field_list | join(' + ') }})",
  'safe_divide(numerator, denominator)': '({{ numerator }}) / nullif(({{ denominator }}), 0)',
  'safe_subtract(field_list)': "({{ field_list | join(' - ') }})",
  "star(from, relation_alias=false, except=[], prefix='', suffix='', quote_identifiers=true)": `{% if prefix or suffix %}{{ _star_with_affixes(from) }}
    {%- else %}{{ relation_alias ~ '.' if relation_alias }}*{% if except %} except ({{ except | join(', ') }}){% endif %}{% endif %}`,
  'surrogate_key(field_list)':
    "md5(concat_ws('-', {{ ([field_list] + varargs if field_list is string else field_list) | join(', ') }}))",
};

let macros: ReadonlyMap<string, Macro> | undefined;

/** By the name as it is called: bare, or in `dbt` or `dbt_utils`, between which several have moved. */
export function knownMacro(name: string): Macro | undefined {
  macros ??= new Map(
    Object.entries(DEFINITIONS).flatMap(([head, body]) => macrosIn(`{% macro ${head} %}${body}{% endmacro %}`)),
  );
  return macros.get(name.replace(/^dbt(?:_utils)?\./, ''));
}

export function macrosIn(text: string): [string, Macro][] {
  const template = parseTemplate(text);
  return template.nodes.flatMap((node): [string, Macro][] =>
    node.kind === 'macro' ? [[node.name, { template, node }]] : [],
  );
}
