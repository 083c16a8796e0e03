import { isDeepStrictEqual } from 'node:util';
import type { ManualEdge } from '../model/config';
import { addToList, closeYaml, inline, openYaml, scalar } from './yaml-splice';

/** A valid configuration's text with the edge in it, once. Undefined if that cannot be done without changing the rest. */
export function withEdge(original: string, { from, to, columns = [], note }: ManualEdge): string | undefined {
  const { text, top, value } = openYaml(original);
  const before = value as { readonly edges?: readonly ManualEdge[] | null };
  const edge = { from, to, ...(columns.length > 0 && { columns }), ...(note && { note }) };
  const edges = before.edges ?? [];
  if (edges.some((other) => isDeepStrictEqual(other, edge))) return original;

  const edited = addToList(text, top, 'edges', edge, (indent) => blockItem(edge, indent));
  return closeYaml(original, edited, (after) => isDeepStrictEqual(after, { ...before, edges: [...edges, edge] }));
}

function blockItem({ from, to, columns, note }: ManualEdge, indent: string): string {
  const end = (value: ManualEdge['from']): string => (typeof value === 'string' ? scalar(value) : inline(value));
  return [
    `- from: ${end(from)}`,
    `  to: ${end(to)}`,
    ...(columns ? ['  columns:', ...columns.map((pair) => `    - ${inline(pair)}`)] : []),
    ...(note === undefined ? [] : [`  note: ${scalar(note)}`]),
  ]
    .map((line) => indent + line)
    .join('\n');
}
