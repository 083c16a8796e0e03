import type { DataType } from '../../../model/data-type';
import type { Case, Expression, Query } from '../../ast';
import { firstBranch } from '../common/nodes';

/** The standard's names for types, and PostgreSQL's own. */
const STORED_NAMES = new Map(
  Object.entries({
    smallint: 'int2',
    int: 'int4',
    integer: 'int4',
    bigint: 'int8',
    real: 'float4',
    float: 'float8',
    double: 'float8',
    decimal: 'numeric',
    boolean: 'bool',
    char: 'bpchar',
    character: 'bpchar',
  }),
);

function storedName({ name, text }: DataType): string {
  if (/^char\w*\s+varying/i.test(text)) return 'varchar';
  return /\bwith\s/i.test(text) ? `${name}tz` : (STORED_NAMES.get(name) ?? name);
}

/** PostgreSQL names an output after the function, column or type that it ends in. */
export function impliedName(value: Expression): string | undefined {
  if (value.kind === 'cast') return strongName(value.operand) ?? storedName(value.type.elements?.[0] ?? value.type);
  return strongName(value) ?? (value.kind === 'case' ? 'case' : undefined);
}

function strongName(value: Expression | undefined): string | undefined {
  switch (value?.kind) {
    case 'name':
      return value.parts.at(-1)?.key;
    case 'call':
      return value.name === 'trim' ? 'btrim' : value.name.split('.').at(-1);
    case 'cast':
      return strongName(value.operand);
    case 'case':
      return hasElse(value) ? strongName(value.results.at(-1)) : undefined;
    case 'access':
      return value.selectors.findLast((selector) => selector.kind !== 'index')?.name.key ?? strongName(value.base);
    case 'operation':
      return value.operator === 'collate' ? strongName(value.operands[0]) : undefined;
    case 'tuple':
      return 'row';
    case 'subquery':
      return value.use === 'exists'
        ? 'exists'
        : outputNames(value.query).find((name, index) => index === 0 && name !== '*');
    default:
      return undefined;
  }
}

/** Each THEN follows a condition, so only ELSE puts two results after the last one. */
function hasElse({ conditions, results }: Case): boolean {
  return (results.at(-2)?.start ?? 0) > (conditions.at(-1)?.start ?? 0);
}

export function outputNames(whole: Query): readonly (string | undefined)[] {
  const rows = firstBranch(whole);
  if (rows.kind !== 'select' && rows.kind !== 'returning') return [];
  return rows.items.map(
    ({ aliases, expression }) => aliases[0]?.key ?? (expression.kind === 'star' ? '*' : impliedName(expression)),
  );
}
