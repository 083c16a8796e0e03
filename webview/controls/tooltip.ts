import type { Box } from '../layout/geometry';
import type { Scene } from '../state/scene';
import { handleAt, rowAt, type Target } from '../state/target';
import { describeHandle, describeLiteral, describeNode } from '../state/wording';
import { type Child, element, fill } from './dom';
import { gapFacts, impactFacts, stepFacts } from './facts';

const GAP = 6;

/** The preview beside whatever the pointer or the keyboard is on. */
export class Tooltip {
  readonly root = element('div', 'tooltip');

  constructor() {
    this.root.role = 'tooltip';
    this.hide();
  }

  /** `box` is relative to the tooltip's parent. `isCut` says that the card had no room for the whole name. */
  show(scene: Scene, target: Target, box: Box, isCut: boolean): void {
    fill(this.root, ...contentOf(scene, target, isCut));
    this.root.hidden = !this.root.hasChildNodes();
    const { parentElement: room, style } = this.root;
    if (this.root.hidden || !room) return;
    const { offsetWidth: width, offsetHeight: height } = this.root;
    const below = box.y + box.height + GAP;
    style.left = `${Math.max(GAP, Math.min(box.x + box.width / 2 - width / 2, room.clientWidth - width - GAP))}px`;
    style.top = `${below + height <= room.clientHeight ? below : Math.max(0, box.y - GAP - height)}px`;
  }

  hide(): void {
    this.root.hidden = true;
  }
}

function contentOf(scene: Scene, target: Target, isCut: boolean): Child[] {
  const node = scene.graph.node(target.node);
  const row = 'column' in target ? rowAt(scene, target) : undefined;
  if (!node) return [];
  switch (target.type) {
    case 'expression':
      return row && !row.isOpen ? stepFacts(row.column, row.steps, undefined) : [];
    case 'expression card':
      return isCut && row ? stepFacts(row.column, row.steps, undefined) : [];
    case 'literal':
      return [row && describeLiteral(row.column)];
    case 'remove':
      return ['Remove from the view'];
    case 'column':
      return [isCut && row?.column.name];
    case 'table':
      return isCut ? [element('strong', '', node.name), element('p', 'muted', describeNode(node))] : [];
    case 'gaps':
      return gapFacts(node, undefined);
    case 'impact':
      return impactFacts(node, undefined);
    case 'side': {
      const handle = handleAt(scene, target);
      return [handle && describeHandle(handle)];
    }
    default:
      return [];
  }
}
