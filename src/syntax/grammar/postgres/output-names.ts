import type { Case, Expression, Query } from '../../ast';

/** PostgreSQL names an output after the function, column or type that it ends in. */
export function impliedName(value: Expression): string | undefined {
  if (value.kind === 'cast') return strongName(value.operand) ?? value.type.elements?.[0]?.name ?? value.type.name;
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
      return value.use === 'exists' ? 'exists' : outputNames(value.query)[0];
    default:
      return undefined;
  }
}

/** Each THEN follows a condition, so only ELSE puts two results after the last one. */
function hasElse({ conditions, results }: Case): boolean {
  return (results.at(-2)?.start ?? 0) > (conditions.at(-1)?.start ?? 0);
}

export function outputNames(rows: Query): readonly (string | undefined)[] {
  if (rows.kind === 'ordered') return outputNames(rows.query);
  if (rows.kind === 'with') return outputNames(rows.body);
  if (rows.kind === 'set-operation') return outputNames(rows.first);
  if (rows.kind !== 'select' && rows.kind !== 'returning') return [];
  return rows.items.map(({ aliases, expression }) => aliases[0]?.key ?? impliedName(expression));
}
