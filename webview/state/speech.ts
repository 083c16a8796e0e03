import { count } from '../../src/model/text';
import type { ColumnRow } from './card';
import type { Scene } from './scene';
import { headerTarget, rowAt, rowTarget, type Target, targetKey } from './target';
import { describeHandle, describeLiteral, describeNode, expressionText } from './wording';

export function describeState({ mark, emphasis }: ColumnRow): string | undefined {
  if (mark) return mark.pinned ? 'pinned' : 'selected';
  return emphasis && `on a ${emphasis === 'pinned' ? 'pinned' : 'selected'} path`;
}

/** What a screen reader says of the row that the keyboard is on. */
export function speak(scene: Scene, target: Target): string {
  const sentence = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(', ');
  const column = target.type === 'column' && rowAt(scene, target);
  if (column) {
    const name = scene.graph.nameOf(target);
    return sentence(name, describeState(column), column.steps.length > 0 && 'computed', describeLiteral(column.column));
  }
  const key = targetKey(target);
  for (const card of scene.cards) {
    if (targetKey(headerTarget(card)) === key) {
      if (card.type === 'group') return sentence(card.title, card.subtitle);
      const { node, paint, handles } = card;
      const gaps = node.gaps > 0 && count(node.gaps, 'gap');
      return sentence(node.name, describeNode(node), paint, gaps, ...handles.map(describeHandle));
    }
    for (const row of card.rows) {
      const own = rowTarget(card, row);
      if (!own || targetKey(own) !== key || row.type === 'column') continue;
      if (row.type === 'expression') return expressionText(row.column, row.column.steps);
      return row.type === 'impact' ? sentence(row.heading, row.lines.join(' ')) : row.text;
    }
  }
  return '';
}
