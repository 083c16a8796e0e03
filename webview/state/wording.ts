import { groupBy } from '../../src/model/collections';
import {
  isConsumerKind,
  type NodeKind,
  type ViewColumn,
  type ViewNode,
  type ViewStep,
} from '../../src/model/graph-view';
import { count } from '../../src/model/text';
import type { Handle, Paint } from './card';
import type { Direction } from './indexed-view';

export const EXPRESSION_MARK = 'ƒ';
export const LITERAL_MARK = '◆';
export const FED_MARK = '◇';
export const GAP_MARK = '▲';

/** A sign and a word for each, since colour does not reach everyone. */
export const PAINTS: Readonly<Record<Paint, { readonly sign: string; readonly word: string }>> = {
  edited: { sign: '✎', word: 'Edited' },
  breaks: { sign: '✕', word: 'Breaks' },
  changes: { sign: 'Δ', word: 'Changes' },
  stale: { sign: '↻', word: 'Stale' },
  possible: { sign: '?', word: 'Possible' },
};

export const NEIGHBOUR: Readonly<Record<Direction, string>> = { upstream: 'source', downstream: 'consumer' };

export function nounOf(kind: NodeKind): string {
  return kind === 'cte' ? 'CTE' : kind === 'outside' ? 'outside system' : kind;
}

export function describeNode({ layer, kind, recordedAs }: ViewNode): string {
  const noun = recordedAs === undefined ? nounOf(kind) : `recorded ${recordedAs}`;
  return layer ? `${layer} · ${noun}` : noun;
}

/** `352 gold · 4 queries`. */
export function describeMembers(members: readonly ViewNode[]): string {
  const tallies = [...groupBy(members, ({ layer, kind }) => layer ?? kind)].map(([label, alike]) => {
    const isAdjective = label === 'external' || label === 'outside' || label === alike[0]?.layer;
    return count(alike.length, label, isAdjective ? label : label === 'query' ? 'queries' : undefined);
  });
  return tallies.join(' · ');
}

/** Names differ at the end, so that is the title, and the schema or folder goes below with the layer and kind. */
export function headingOf(node: ViewNode): { title: string; subtitle: string } {
  const { system, recordedAs } = node;
  if (system !== undefined)
    return { title: node.name.slice(system.length + 1), subtitle: `${system} · ${describeNode(node)}` };
  if (recordedAs !== undefined) {
    const own = node.name.slice(recordedAs.length + 1);
    const title = node.kind === 'notebook' ? own.slice(own.lastIndexOf('/') + 1) : own;
    return { title: title || node.name, subtitle: describeNode(node) };
  }
  const isPath = node.kind === 'file' || isConsumerKind(node.kind);
  const name = isPath ? node.name.replace(/\/+$/, '') : node.name;
  const cut = name.lastIndexOf(isPath ? '/' : '.');
  const whole = name.slice(0, Math.max(0, cut));
  // The layer follows it, so `prod.gold` need not say so twice.
  const qualifier = node.layer && whole.endsWith(`.${node.layer}`) ? whole.slice(0, -node.layer.length - 1) : whole;
  const parts = ['', node.layer, `${node.kind}s`].includes(qualifier) ? [] : [qualifier];
  return { title: name.slice(cut + 1) || node.name, subtitle: [...parts, describeNode(node)].join(' · ') };
}

export function describeHandle({ direction, opens, hidden, hidesPath }: Handle): string {
  if (!opens) return `Hide ${NEIGHBOUR[direction]}s`;
  return `Show ${count(hidden, `hidden ${NEIGHBOUR[direction]}`)}${hidesPath ? ', where the path goes on' : ''}`;
}

export function describeLiteral({ literals, moreLiterals, fedByLiteral }: ViewColumn): string | undefined {
  const rest = moreLiterals ? ` and ${moreLiterals} more` : '';
  if (literals.length > 0) return `Written as a literal: ${literals.join(', ')}${rest}`;
  return fedByLiteral ? 'Fed by a literal further upstream' : undefined;
}

function stepText({ expression, within }: ViewStep): string {
  return within === undefined ? expression : `-- in ${within}\n${expression}`;
}

export function describeMoreSteps({ moreSteps }: ViewColumn): string | undefined {
  return moreSteps ? `and ${count(moreSteps, 'more step')}` : undefined;
}

/** All of an expression card. */
export function expressionText(column: ViewColumn, steps: readonly ViewStep[]): string {
  return [...steps.map(stepText), describeMoreSteps(column) ?? []].flat().join('\n');
}

/** Breaks at spaces where it can. The last line ends in … if the text goes on. */
export function wrap(text: string, width: number, maxLines: number): string[] {
  const lines: string[] = [];
  for (const paragraph of text.split('\n')) {
    let rest = Array.from(paragraph.slice(0, 2 * width * (maxLines + 1)));
    while (rest.length > width) {
      const space = rest.lastIndexOf(' ', width);
      const wordFits = rest.length - space <= width + 1 || rest.slice(space + 1, space + width + 2).includes(' ');
      const cut = space > 0 && wordFits ? space : width;
      lines.push(rest.slice(0, cut).join(''));
      rest = rest.slice(cut === space ? cut + 1 : cut);
    }
    lines.push(rest.join(''));
  }
  if (lines.length <= maxLines) return lines;
  const last = Array.from(lines[maxLines - 1] ?? '').slice(0, width - 1);
  return [...lines.slice(0, maxLines - 1), `${last.join('')}…`];
}
