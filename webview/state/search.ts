import type { GraphFocus } from '../../src/model/graph-view';
import type { Scene } from './scene';

/** The columns of the drawn cards, folded or not, whose full name holds every word and whose own holds the last. */
export function matchColumns({ cards }: Scene, text: string): { name: string; focus: GraphFocus }[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const last = words.at(-1)?.split('.').at(-1) ?? '';
  return cards
    .flatMap((card) => (card.type === 'node' ? card.node : []))
    .flatMap((node) =>
      node.columns
        .filter(({ name }) => name.toLowerCase().includes(last))
        .map(({ id, name }) => ({ name: `${node.name}.${name}`, focus: { node: node.id, column: id } })),
    )
    .filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
}
