import type { DataType, StructField } from '../../model/data-type';
import type { Expression, Identifier } from '../../syntax/ast';
import type { Dialect } from '../../syntax/dialects';
import { parseColumnTypes } from '../../syntax/parse';

// Types are followed only as far as they name columns: for `struct.*`, inline() and explode().

/** A field of an array of structs is an array of that field. */
export function fieldType(type: DataType | undefined, name: Identifier): DataType | undefined {
  if (type?.name === 'array') return arrayOf(fieldType(type.elements?.[0], name));
  if (type?.name === 'map') return type.elements?.[1];
  return type?.fields?.find((field) => field.key === name.key)?.type;
}

const SCALAR =
  /^(?:(?:tiny|small|big|u)?int(?:eger|\d*)|long|short|bytes?|float\d*|double|real|(?:big)?(?:decimal|numeric)|bool(?:ean)?|string|(?:var)?char|binary|date|(?:date)?time\w*)$/;

/** Whether it is known to have no fields. */
export function isScalar(type: DataType | undefined): boolean {
  return type !== undefined && SCALAR.test(type.name);
}

export function elementType(type: DataType | undefined): DataType | undefined {
  return type?.elements?.at(-1);
}

function arrayOf(element: DataType | undefined): DataType | undefined {
  return element && { text: `ARRAY<${element.text}>`, name: 'array', elements: [element] };
}

export function structOf(fields: readonly StructField[]): DataType {
  const text = fields.map(({ name, type }) => (type ? `${name}: ${type.text}` : name)).join(', ');
  return { text: `STRUCT<${text}>`, name: 'struct', fields };
}

type Types = readonly (DataType | undefined)[];
type TypeRule = (types: Types, args: readonly Expression[], dialect: Dialect) => DataType | undefined;

const TYPE_RULES = new Map<string, TypeRule>();

function rule(names: string, typeOf: TypeRule): void {
  for (const name of names.split(' ')) TYPE_RULES.set(name, typeOf);
}

rule('struct', (types, args, dialect) => {
  if (args.some((arg) => arg.kind === 'star')) return undefined;
  return structOf(args.map((arg, index) => field(labelOf(arg) ?? `col${index + 1}`, types[index], dialect)));
});
rule('named_struct', (types, args, dialect) => {
  const labels = args.filter((_, index) => index % 2 === 0).map(stringValue);
  if (!labels.every((label) => label !== undefined)) return undefined;
  return structOf(labels.map((label, index) => field(label, types[index * 2 + 1], dialect)));
});
rule('from_json from_csv from_xml', (_, args, dialect) => {
  const schema = stringValue(args[1]);
  return schema === undefined ? undefined : parseColumnTypes(schema, dialect);
});
rule('array collect_list collect_set array_agg', ([first]) => arrayOf(first));
rule('element_at try_element_at get', ([first]) => elementType(first));
rule('map map_from_arrays map_from_entries str_to_map', () => ({ text: 'MAP', name: 'map' }));
rule(
  'any_value array_distinct array_sort filter first first_value last last_value map_concat map_filter max_by min_by slice sort_array',
  ([first]) => ((first?.fields ?? first?.elements) ? first : undefined),
);

/** How to get a call's type from its arguments, for the few functions where it matters. */
export function typeRuleOf(name: string): TypeRule | undefined {
  return TYPE_RULES.get(name);
}

function field(name: string, type: DataType | undefined, dialect: Dialect): StructField {
  return { name, key: dialect.fold(name, true), type };
}

/** Unlike an output, a field takes no name through a cast, but does from a constant key. */
function labelOf(expression: Expression): string | undefined {
  if (expression.kind === 'labelled') return expression.label.text;
  if (expression.kind === 'name') return expression.parts.at(-1)?.text;
  const last = expression.kind === 'access' ? expression.selectors.at(-1) : undefined;
  return last?.kind === 'index' ? stringValue(last.index) : last?.name.text;
}

/** Schemas are often written between Python's triple quotes, which SQL takes as one string with a quote at each end. */
export function stringValue(expression: Expression | undefined): string | undefined {
  return expression?.kind === 'literal' && expression.type === 'string'
    ? expression.value.replace(/^"([^]*)"$/, '$1')
    : undefined;
}
