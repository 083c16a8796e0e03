import type { Location } from '../../src/model/location';
import { type Card, type ColumnRow, columnRows, type Handle, type Row } from './card';
import type { Side } from './exploration';
import type { ColumnRef } from './indexed-view';
import type { Action, Inspected } from './panel-state';
import type { Scene } from './scene';

/** Something that can be pointed at, with the mouse, the keyboard or in the list. */
export type Target =
  | { readonly type: 'table' | 'gaps' | 'impact' | 'fold'; readonly node: string }
  | ({ readonly type: 'column' | 'expression' | 'expression card' | 'literal' | 'remove' } & ColumnRef)
  | ({ readonly type: 'side' | 'group' | 'members' | 'more' } & Side);

export function targetKey(target: Target): string {
  const part = 'column' in target ? [target.column] : 'direction' in target ? [target.direction] : [];
  return JSON.stringify([target.type, target.node, ...part]);
}

export function headerTarget(card: Card): Target {
  if (card.type === 'node') return { type: 'table', node: card.id };
  return { type: 'group', node: card.group.node, direction: card.group.direction };
}

export function rowTarget(card: Card, row: Row): Target | undefined {
  if (row.type === 'column') return { type: 'column', node: card.id, column: row.column.id };
  if (row.type === 'expression') return { type: 'expression card', node: card.id, column: row.column.id };
  if (row.type === 'fold' || row.type === 'impact') return { type: row.type, node: card.id };
  if (row.type === 'remark' || card.type !== 'group') return undefined;
  return { type: row.type, node: card.group.node, direction: card.group.direction };
}

export function rowAt({ cards }: Scene, { node, column }: ColumnRef): ColumnRow | undefined {
  const card = cards.find(({ id }) => id === node);
  return card && columnRows(card).find((row) => row.column.id === column);
}

export function handleAt({ cards }: Scene, { node, direction }: Side): Handle | undefined {
  return cards.find(({ id }) => id === node)?.handles.find((handle) => handle.direction === direction);
}

/** What pressing a target does. */
export function actionFor(scene: Scene, target: Target): Action | undefined {
  switch (target.type) {
    case 'column':
      return { ...target, type: 'press column', onPath: rowAt(scene, target)?.emphasis !== undefined };
    case 'expression':
      return rowAt(scene, target)?.steps.length ? { ...target, type: 'toggle expression' } : undefined;
    case 'remove':
      return { ...target, type: 'remove column' };
    case 'fold':
      return { type: 'toggle fold', node: target.node };
    case 'side': {
      const handle = handleAt(scene, target);
      return handle && { ...target, type: 'set side', open: handle.opens };
    }
    case 'more':
      return { ...target, type: 'show more' };
    default:
      return { type: 'inspect', inspected: inspectedAt(target) };
  }
}

export function inspectedAt(target: Target): Inspected {
  if ('column' in target) return { type: 'node', node: target.node, column: target.column };
  if ('direction' in target && target.type !== 'side') return { ...target, type: 'group' };
  return { type: 'node', node: target.node };
}

/** Whether a double click on it goes to the SQL. On a button, it is two presses. */
export function standsForSql({ type }: Target): boolean {
  return type === 'table' || type === 'column' || type === 'expression card' || type === 'impact';
}

export function locationOf(scene: Scene, target: Target): Location | undefined {
  const node = scene.graph.node(target.node);
  if (target.type === 'impact') return node?.effect?.location ?? node?.location;
  if (!('column' in target)) return node?.location;
  const step = target.type === 'expression card' ? rowAt(scene, target)?.steps[0] : undefined;
  return step?.location ?? scene.graph.column(target)?.location ?? node?.location;
}
