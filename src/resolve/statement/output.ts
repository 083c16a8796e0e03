import type { Column } from '../../model/column';
import type { Output, OutputColumn } from '../../model/lineage';
import type { Shape } from '../shape';

/** A query's columns under their own names. A repeated name gets a key of its own, so that it keeps its position. */
export function outputOf({ columns, rests }: Shape): Output {
  const keys = new Set<string>();
  const distinct = (value: Column, position: number): OutputColumn => {
    const key = keys.has(value.key) ? `${value.key}#${position + 1}` : value.key;
    keys.add(key);
    return { name: value.name, key, value, byName: true };
  };
  return { columns: columns.map(distinct), rests };
}
