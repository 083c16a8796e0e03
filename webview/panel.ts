import { Details } from './controls/details';
import { element } from './controls/dom';
import { Footer } from './controls/footer';
import { Notice } from './controls/notice';
import { Toolbar } from './controls/toolbar';
import type { Host } from './host';
import { GraphCanvas, type Framing } from './render/graph-canvas';
import { maxDepth } from './state/neighbourhood';
import { INITIAL_STATE, reduce, type Action, type PanelState, type Selection } from './state/panel-state';
import { sceneOf } from './state/scene';

/** Joins the host, the state, the canvas and the controls. */
export class Panel {
  readonly canvas: GraphCanvas;
  private readonly toolbar: Toolbar;
  private readonly details: Details;
  private readonly footer = new Footer();
  private readonly notice = new Notice();
  private root = '';
  private state: PanelState = INITIAL_STATE;

  constructor(page: HTMLElement, host: Host) {
    const select = (selection: Selection | undefined): void => this.dispatch({ type: 'select', selection });
    this.toolbar = new Toolbar({
      setDepth: (depth) => this.dispatch({ type: 'set depth', depth }),
      fit: () => this.canvas.fit(),
    });
    this.details = new Details({
      select,
      reveal: (location) => host.send({ type: 'reveal', root: this.root, location }),
      focus: (focus) => host.send({ type: 'load', root: this.root, focus, scope: {} }),
    });
    const surface = element('div', 'canvas');
    const stage = element('main', 'stage', element('div', 'drawing', surface, this.notice.root), this.details.root);
    page.append(this.toolbar.root, stage, this.footer.root);
    this.canvas = new GraphCanvas(surface, {
      select,
      toggleFold: (node) => this.dispatch({ type: 'toggle fold', node }),
      reveal: (location) => host.send({ type: 'reveal', root: this.root, location }),
    });
    document.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') select(undefined);
    });

    this.draw({ type: 'open' });
    host.listen((message) => this.dispatch(message));
    host.send({ type: 'ready' });
  }

  private dispatch(action: Action): void {
    if (action.type === 'view') this.root = action.request.root;
    const before = this.state;
    this.state = reduce(before, action);
    const sameSubject = this.state.exploration.subject === before.exploration.subject;
    this.draw(sameSubject ? framingAfter(action) : { type: 'open' });
  }

  private draw(framing: Framing): void {
    const { content, exploration } = this.state;
    this.notice.show(content);
    if (content.type !== 'graph') {
      this.toolbar.hide();
      this.footer.hide();
      this.details.hide();
      this.canvas.clear();
      return;
    }
    const { graph } = content;
    const scene = sceneOf(graph, exploration);
    // The controls come first: they decide how much room the canvas has.
    this.toolbar.show(graph, scene, exploration.depth, maxDepth(graph));
    this.footer.show(graph.view.basis);
    this.details.show(graph, scene.selected);
    this.canvas.draw(scene, framing);
  }
}

function framingAfter(action: Action): Framing {
  switch (action.type) {
    case 'set depth':
      return { type: 'fit' };
    case 'select':
      return action.selection ? { type: 'reveal', anchor: action.selection } : { type: 'keep' };
    case 'toggle fold':
      return { type: 'keep', anchor: { node: action.node } };
    default:
      return { type: 'keep' };
  }
}
