import type { IndexedView } from '../state/indexed-view';
import type { Scene } from '../state/scene';
import { element } from './dom';
import { symbolButton, textButton, type ButtonControl } from './toolkit';

interface ToolbarActions {
  setDepth(depth: number): void;
  fit(): void;
}

export class Toolbar {
  readonly root: HTMLElement;
  private readonly title = element('h1', '');
  private readonly summary = element('span', 'summary');
  private readonly depthValue = element('output', '');
  private readonly shallower: ButtonControl;
  private readonly deeper: ButtonControl;
  private depth = 1;

  constructor(actions: ToolbarActions) {
    this.shallower = symbolButton('−', 'Decrease depth', () => actions.setDepth(this.depth - 1));
    this.deeper = symbolButton('+', 'Increase depth', () => actions.setDepth(this.depth + 1));
    this.root = element(
      'header',
      'toolbar',
      element('div', 'subject', this.title, this.summary),
      element('div', 'depth', element('span', 'muted', 'Depth'), this.shallower, this.depthValue, this.deeper),
      textButton('Fit', () => actions.fit()),
    );
  }

  show(graph: IndexedView, { cards, hidden }: Scene, depth: number, maxDepth: number): void {
    this.root.hidden = false;
    this.title.textContent = this.title.title = graph.focus?.name ?? '';
    this.summary.textContent = summarise(cards.length, hidden);
    this.depth = Math.min(depth, maxDepth);
    this.depthValue.textContent = String(this.depth);
    this.shallower.disabled = this.depth === 1;
    this.deeper.disabled = this.depth === maxDepth;
  }

  hide(): void {
    this.root.hidden = true;
  }
}

function summarise(shown: number, hidden: number): string {
  if (hidden > 0) return `${shown} shown, ${hidden.toLocaleString('en')} hidden`;
  return shown === 1 ? 'No sources or consumers appear in what was searched' : `All ${shown} shown`;
}
