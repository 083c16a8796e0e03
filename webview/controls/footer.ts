import { paintSwatch, SWATCH_HEIGHT, widthOf } from '../render/swatch';
import type { Theme } from '../render/theme';
import { legendOf, type Swatch } from '../state/legend';
import type { PanelState } from '../state/panel-state';
import type { Scene } from '../state/scene';
import { describeMarks } from '../state/summary';
import { type Commands, ZOOM_STEP } from './commands';
import { element, fill, link } from './dom';
import { symbolButton } from './toolkit';

/** What is marked, the zoom controls, the legend, and the line that says what the picture is based on. */
export class Footer {
  readonly root: HTMLElement;
  private readonly status = element('p', 'status');
  private readonly clear: HTMLElement;
  private readonly zoom: HTMLElement;
  private readonly legend = element('ul', 'legend');
  private readonly basis = element('p', 'basis');

  constructor(commands: Commands) {
    this.status.role = 'status';
    this.legend.ariaLabel = 'Legend';
    this.clear = link('Clear', () => commands.dispatch({ type: 'clear' }));
    this.zoom = element(
      'div',
      'zoom',
      symbolButton('−', 'Zoom out', () => commands.zoomBy(1 / ZOOM_STEP)),
      symbolButton('+', 'Zoom in', () => commands.zoomBy(ZOOM_STEP)),
      symbolButton('Fit', 'Fit to the window', () => commands.fit()),
    );
    const help = symbolButton('?', 'Keys', () => commands.dispatch({ type: 'inspect', inspected: { type: 'keys' } }));
    const bar = element('div', 'bar', this.status, this.clear, this.zoom, help);
    this.root = element('footer', 'footer', bar, this.legend, this.basis);
  }

  show({ exploration, switches }: PanelState, scene: Scene | undefined, theme: Theme): void {
    this.root.hidden = !scene;
    if (!scene) return;
    const marks = describeMarks(scene, exploration, scene.isCompact ? 1 : 3).join(' ');
    const hint =
      scene.cards.length > 1 || scene.cards.some(({ handles }) => handles.length > 0)
        ? 'Click a column to trace it, and again to pin it.'
        : 'No sources or consumers appear in what was searched.';
    // A live region speaks whenever it is written to.
    if (this.status.textContent !== (marks || hint)) this.status.textContent = this.status.title = marks || hint;
    this.clear.hidden = marks === '' && exploration.expressions.length === 0;
    this.zoom.hidden = this.legend.hidden = switches.list;
    fill(
      this.legend,
      ...legendOf(scene).map(({ swatch, meaning }) => element('li', '', sample(swatch, theme), meaning)),
    );
    this.basis.textContent = scene.graph.view.basis;
  }
}

function sample(swatch: Swatch, theme: Theme): HTMLElement {
  const scale = Math.max(2, devicePixelRatio);
  const canvas = element('canvas', '');
  canvas.width = widthOf(swatch) * scale;
  canvas.style.width = `${widthOf(swatch)}px`;
  canvas.height = SWATCH_HEIGHT * scale;
  canvas.style.height = `${SWATCH_HEIGHT}px`;
  canvas.ariaHidden = 'true';
  const context = canvas.getContext('2d');
  context?.scale(scale, scale);
  if (context) paintSwatch(context, swatch, theme);
  return canvas;
}
