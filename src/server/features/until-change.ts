import { getOrAdd } from '../../model/collections';
import type { Projects } from '../projects';

/** Keeps what `compute` gives for each key until anything changes, for a long list that is asked for in parts. */
export function untilChange<Key, Value>(projects: Projects, compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  projects.onChange(() => values.clear());
  return (key) => getOrAdd(values, key, () => compute(key));
}
