import type { Graph } from '../graph/graph';
import type { Table } from '../graph/table';
import type { TableName } from '../model/table-name';

/** The undefined tables that may be this one, named through a placeholder or with more or less of its catalog. */
export function lookalikesOf(name: TableName, graph: Graph): Table[] {
  const last = name.parts.at(-1);
  if (name.kind !== 'table' || last === undefined) return [];
  return graph
    .tablesCalled(last)
    .filter(
      ({ key, name: other, definitions }) => key !== name.key && definitions.length === 0 && mayBeSame(name, other),
    );
}

function mayBeSame(a: TableName, b: TableName): boolean {
  const [short, long] = a.parts.length <= b.parts.length ? [a.parts, b.parts] : [b.parts, a.parts];
  const extra = long.length - short.length;
  const isOpen = (part = ''): boolean => part.includes('${');
  const agree = short.every((part, at) => part === long[extra + at] || isOpen(part) || isOpen(long[extra + at]));
  // A bare name says too little: every schema may have its own table of that name.
  return agree && short.at(-1) === long.at(-1) && (short.length > 1 || long.slice(0, extra).every(isOpen));
}
