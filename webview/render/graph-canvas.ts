import cytoscape, { type Core } from 'cytoscape';
import { arrange, type Arrangement } from '../layout/arrange';
import { enclose, rowBox, type Box } from '../layout/geometry';
import { fitted, following, MIN_ZOOM, readable, revealing, type Size, type Viewport } from '../layout/viewport';
import type { Card } from '../state/card';
import type { Link } from '../state/links';
import type { Selection } from '../state/panel-state';
import type { Scene } from '../state/scene';
import { elementsOf } from './elements';
import { listenToPointer, type PointerActions } from './pointer';
import { stylesheetFor } from './stylesheet';
import { TextRuler } from './text';
import { onThemeChange, readTheme, type Theme } from './theme';

/** Where to look after drawing. An anchor (by default the focus) stays where it is on screen. */
export type Framing =
  | { readonly type: 'open' | 'fit' }
  | { readonly type: 'keep'; readonly anchor?: Selection }
  | { readonly type: 'reveal'; readonly anchor: Selection };

interface Drawing extends Arrangement<Card, Link> {
  readonly scene: Scene;
}

const MAX_ZOOM = 2.5;

export class GraphCanvas {
  readonly graph: Core;
  private theme: Theme = readTheme();
  /** Kept when the canvas is cleared, so that a table which comes back in mid-edit comes back in place. */
  private drawing: Drawing | undefined;
  /** Until the user takes over, a resized window is framed afresh. */
  private automaticFraming: 'open' | 'fit' | undefined;

  constructor(
    private readonly surface: HTMLElement,
    actions: PointerActions,
  ) {
    this.graph = cytoscape({
      container: surface,
      style: stylesheetFor(this.theme),
      minZoom: MIN_ZOOM,
      maxZoom: MAX_ZOOM,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    listenToPointer(this.graph, surface, actions);
    this.graph.on('tapstart scrollzoom pinchzoom', () => (this.automaticFraming = undefined));
    new ResizeObserver(() => this.reframe()).observe(surface);
    onThemeChange(() => {
      this.theme = readTheme();
      this.graph.style(stylesheetFor(this.theme));
    });
  }

  draw(scene: Scene, framing: Framing): void {
    const before = this.drawing;
    const drawing: Drawing = { scene, ...arrange(scene.cards, scene.links) };
    this.drawing = drawing;
    this.graph.batch(() => {
      this.clear();
      this.graph.add(elementsOf(scene, drawing, new TextRuler(this.theme.font)));
    });
    if (framing.type === 'keep' || framing.type === 'reveal') {
      const anchor = framing.anchor ?? { node: scene.focus };
      const from = before && boxOf(before, anchor);
      const to = boxOf(drawing, anchor);
      if (from && to) this.look(following(this.viewport(), from, to));
      if (to && framing.type === 'reveal') this.look(revealing(this.viewport(), to, this.size()));
      this.automaticFraming = undefined;
    } else {
      this.automaticFraming = framing.type;
    }
    this.reframe();
  }

  clear(): void {
    this.graph.elements().remove();
  }

  fit(): void {
    this.automaticFraming = 'fit';
    this.reframe();
  }

  private reframe(): void {
    this.graph.resize();
    if (!this.drawing || !this.automaticFraming) return;
    const whole = extentOf(this.drawing);
    const { focus, selected } = this.drawing.scene;
    const subject = boxOf(this.drawing, { node: focus, column: selected?.path?.start.column.id }) ?? whole;
    this.look(this.automaticFraming === 'fit' ? fitted(whole, this.size()) : readable(whole, subject, this.size()));
  }

  private viewport(): Viewport {
    return { zoom: this.graph.zoom(), pan: this.graph.pan() };
  }

  private look(viewport: Viewport): void {
    this.graph.viewport(viewport);
  }

  private size(): Size {
    return { width: this.surface.clientWidth, height: this.surface.clientHeight };
  }
}

/** The row of a column, or the header of a table. */
function boxOf({ cards }: Drawing, { node, column }: Selection): Box | undefined {
  const placed = cards.find(({ card }) => card.id === node);
  if (!placed) return undefined;
  const row = placed.card.rows.findIndex((row) => row.type === 'column' && row.column.id === column);
  return rowBox(placed.box, row < 0 ? 'header' : row);
}

function extentOf({ cards, links }: Drawing): Box {
  const bends = links.map(({ route }) => enclose(route.controls.map((point) => ({ ...point, width: 0, height: 0 }))));
  return enclose([...cards.map(({ box }) => box), ...bends]);
}
