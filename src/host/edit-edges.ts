import { isDeepStrictEqual } from 'node:util';
import { isMap, parseDocument } from 'yaml';
import type { ManualEdge } from '../model/config';
import { addToList, inline, scalar } from './yaml-splice';

/** A valid configuration's text with the edge in it, once. Undefined if that cannot be done without changing the rest. */
export function withEdge(original: string, { from, to, columns = [], note }: ManualEdge): string | undefined {
  const text = original.replace(/\r\n?/g, '\n');
  const document = parseDocument(text);
  const before = (document.toJS() ?? {}) as { readonly edges?: readonly ManualEdge[] | null };
  const edge = { from, to, ...(columns.length > 0 && { columns }), ...(note && { note }) };
  const edges = before.edges ?? [];
  if (edges.some((other) => isDeepStrictEqual(other, edge))) return original;

  const top = isMap(document.contents) ? document.contents : undefined;
  const edited = addToList(text, top, 'edges', edge, (indent) => blockItem(edge, indent));
  const after = parseDocument(edited);
  if (after.errors.length > 0 || !isDeepStrictEqual(after.toJS(), { ...before, edges: [...edges, edge] }))
    return undefined;
  return edited.replaceAll('\n', /\r\n?|\n/.exec(original)?.[0] ?? '\n');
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
