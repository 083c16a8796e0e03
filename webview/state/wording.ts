import type { ViewNode } from '../../src/model/graph-view';

export const EXPRESSION_MARK = 'ƒ';
export const LITERAL_MARK = '◆';
export const GAP_MARK = '▲';

/** Its layer and kind in words, since colour and outline alone do not reach everyone. */
export function describeNode({ layer, kind }: ViewNode): string {
  return layer ? `${layer} · ${kind}` : kind;
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}
