import type { MappedText } from '../mapped-text';
import type { Run } from './run';
import { spell } from './spelling';
import { percentFormat } from './strings';
import { derivedFrom, eitherOf, isNone, itemsOf, keyOf, listOf, textValue, truthOf, type Value } from './values';

export interface Operand {
  readonly value: Value;
  readonly at: MappedText;
}

/** `path` names the result if it is not known. */
export function applyOperator(operator: string, left: Operand, right: Operand, path: string, run: Run): Value {
  const { value: a } = left;
  const { value: b } = right;
  if (operator === '+' && (a.kind === 'text' || b.kind === 'text') && !isRows(a) && !isRows(b))
    return textValue(run.join([spell(a, left.at, run), spell(b, right.at, run)]), a, b);
  if (operator === '+' && a.kind === 'list' && b.kind === 'list') {
    run.spend(a.items.length + b.items.length);
    return listOf([...a.items, ...b.items]);
  }
  if (operator === '%' && a.kind === 'text') return percentFormat(a, b, run);
  if (operator === 'or' || operator === 'and') {
    const truth = truthOf(a);
    if (truth !== undefined) return truth === (operator === 'or') ? a : b;
    // `widget or 'default'`
    if (operator === 'or' && a.kind === 'text' && a.settable && a.text.text !== '') return a;
    return eitherOf([a, b], path);
  }
  const outcome = compare(operator.replace(/^not | not$/, '').replace('!=', '=='), a, b);
  if (outcome !== undefined) return { kind: 'constant', value: /not|!/.test(operator) ? !outcome : outcome };
  return run.reads.touch(derivedFrom([a, b], path));
}

function isRows(value: Value): boolean {
  return value.kind === 'list' || value.kind === 'column';
}

function compare(operator: string, a: Value, b: Value): boolean | undefined {
  const fixed = (value: Value): string | undefined => (truthOf(value) === undefined ? undefined : keyOf(value));
  if (operator === 'is' && isNone(b))
    return a.kind === 'unknown' || a.kind === 'frame' || (a.kind === 'text' && a.settable) ? undefined : isNone(a);
  const key = fixed(a);
  const others = operator === 'in' ? itemsOf(b)?.map(fixed) : operator === '==' ? [fixed(b)] : undefined;
  return key === undefined || !others || others.includes(undefined) ? undefined : others.includes(key);
}
