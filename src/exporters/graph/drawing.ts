// Mermaid and DOT: the tables, or for one column the columns on its paths.
import type { Arrow, Box, Drawing, GraphExport } from '../../model/graph-export';
import { type Layer, LAYERS } from '../../model/layer';
import { printable } from '../../model/printable';
import { shorten } from '../../model/text';
import { mermaidText } from '../impact-mermaid';
import { gapLine, lineageWithin, originNames } from './shared';

const FILLS: Readonly<Record<Layer, string>> = { bronze: '#f3d9c0', silver: '#e1e6ec', gold: '#f8e7a6' };

/** Graphviz reads no longer string than 16 KB, and an escaped character takes up to six bytes. */
const LONGEST_LABEL = 2000;

function drawingOf(graph: GraphExport): Drawing {
  const places = new Map(graph.nodes.map((node, index) => [node, index]));
  function* arrows(): Generator<Arrow> {
    for (const [node, to] of places) {
      for (const { from, origins, note, isDeclaredOnly } of lineageWithin(graph, node).edges)
        yield { from: places.get(from) as number, to, origins: isDeclaredOnly ? [] : origins, note };
    }
  }
  return graph.columnPaths() ?? { boxes: graph.nodes, arrows: arrows() };
}

function labelOf({ origins, note }: Arrow): string {
  return [note, origins.some(({ origin }) => origin !== 'code') && originNames(origins)].filter(Boolean).join('; ');
}

function isInCode({ origins }: Arrow): boolean {
  return origins.some(({ origin }) => origin === 'code');
}

function inLines(text: string): string[] {
  return text.match(/\S.{0,70}(?=\s|$)|\S+/g) ?? [];
}

const MERMAID_SHAPES: Readonly<Partial<Record<Box['kind'], readonly [string, string]>>> = {
  query: ['([', '])'],
  file: ['[/', '/]'],
  literal: ['{{', '}}'],
};

export function* mermaidLines(graph: GraphExport): Generator<string> {
  const { boxes, arrows } = drawingOf(graph);
  const quoted = (text: string): string => `"${mermaidText(shorten(printable(text), LONGEST_LABEL)).trim() || '#32;'}"`;
  yield 'flowchart LR';
  for (const [index, { name, kind, layer }] of boxes.entries()) {
    const [open, close] = MERMAID_SHAPES[kind] ?? ['[', ']'];
    yield `  n${index}${open}${quoted(name)}${close}${layer ? `:::${layer}` : ''}`;
  }
  for (const arrow of arrows) {
    const label = labelOf(arrow);
    yield `  n${arrow.from} ${isInCode(arrow) ? '-->' : '-.->'}${label && `|${quoted(label)}|`} n${arrow.to}`;
  }
  yield `  basis[${quoted(graph.basis)}]:::note`;
  for (const layer of LAYERS) yield `  classDef ${layer} fill:${FILLS[layer]},color:#000`;
  yield '  classDef note fill:none,stroke:none';
  // Mermaid takes `%%{` for a directive even in a comment.
  for (const gap of graph.gaps) yield `  %% ${printable(gapLine(gap)).replace(/%(?=%)/g, '% ')}`;
}

const DOT_SHAPES: Readonly<Partial<Record<Box['kind'], string>>> = {
  query: 'ellipse',
  file: 'folder',
  literal: 'note',
};

/** Graphviz reads entities and backslashes in every label. */
function dotText(text: string): string {
  return shorten(printable(text), LONGEST_LABEL).replace(/["\\]/g, '\\$&').replace(/&/g, '&amp;');
}

export function* dotLines(graph: GraphExport): Generator<string> {
  const { boxes, arrows } = drawingOf(graph);
  yield 'digraph lineage {';
  yield `  graph [rankdir=LR, fontname=Helvetica, fontsize=10, label="${inLines(graph.basis).map(dotText).join('\\n')}"];`;
  yield '  node [shape=box, style=filled, fillcolor=white, fontname=Helvetica];';
  yield '  edge [fontname=Helvetica, fontsize=10];';
  for (const [index, { name, kind, layer }] of boxes.entries()) {
    const shape = DOT_SHAPES[kind];
    const looks = (shape ? `, shape=${shape}` : '') + (layer ? `, fillcolor="${FILLS[layer]}"` : '');
    yield `  n${index} [label="${dotText(name)}"${looks}];`;
  }
  for (const arrow of arrows) {
    const label = labelOf(arrow);
    const looks = [label && `label="${dotText(label)}"`, !isInCode(arrow) && 'style=dashed'].filter(Boolean).join(', ');
    yield `  n${arrow.from} -> n${arrow.to}${looks && ` [${looks}]`};`;
  }
  for (const gap of graph.gaps) yield `  // ${shorten(printable(gapLine(gap)), LONGEST_LABEL)}`;
  yield '}';
}
