import cytoscape, { type Core } from 'cytoscape';
import type { Arrangement } from '../layout/arrange';
import { type Box, centre, enclose, inset, type Point } from '../layout/geometry';
import type { Spot } from '../layout/spots';
import {
  fitted,
  following,
  MAX_ZOOM,
  MIN_ZOOM,
  onScreen,
  readable,
  revealing,
  type Size,
  type Viewport,
  zoomedBy,
} from '../layout/viewport';
import { type Target, targetKey } from '../state/target';
import { elementsOf } from './elements';
import { patch } from './patch';
import { stylesheetFor } from './stylesheet';
import { TextRuler } from './text';
import { readTheme, type Theme } from './theme';

/** Where to look after drawing. */
export type Framing =
  | { readonly type: 'open' | 'fit' }
  | { readonly type: 'restore'; readonly viewport: Viewport }
  /** The anchor, or else the focus, stays where it is on screen. `show` then pans as little as it can. */
  | { readonly type: 'keep'; readonly anchor?: Target; readonly show?: 'anchor' | 'new cards' };

const CURSOR = 'cursor';
const CLEARANCE = 16;

export class GraphCanvas {
  readonly graph: Core;
  theme: Theme = readTheme();
  arrangement: Arrangement | undefined;
  /** Until the user takes over, a resized window is framed afresh. */
  private automatic: 'open' | 'fit' | undefined;
  private hovered: Spot | undefined;

  constructor(private readonly surface: HTMLElement) {
    this.graph = cytoscape({
      container: surface,
      style: stylesheetFor(this.theme),
      minZoom: MIN_ZOOM,
      maxZoom: MAX_ZOOM,
      autoungrabify: true,
      autounselectify: true,
      boxSelectionEnabled: false,
    });
    this.graph.on('tapstart scrollzoom pinchzoom', () => (this.automatic = undefined));
    new ResizeObserver(() => this.reframe()).observe(surface);
  }

  draw(arrangement: Arrangement, framing: Framing): void {
    const before = this.arrangement;
    const { hovered } = this;
    this.hover(undefined);
    this.arrangement = arrangement;
    patch(this.graph, elementsOf(arrangement, new TextRuler(this.theme.font)));
    this.hover(hovered && this.spotOf(hovered.target));

    if (framing.type === 'open' || framing.type === 'fit') this.automatic = framing.type;
    else this.automatic = undefined;
    if (framing.type === 'restore') this.look(framing.viewport);
    if (framing.type === 'keep' && before) this.keep(before, arrangement, framing.anchor, framing.show);
    this.reframe();
  }

  clear(): void {
    this.arrangement = undefined;
    this.graph.elements().remove();
  }

  restyle(): void {
    this.theme = readTheme();
    this.graph.style(stylesheetFor(this.theme));
    if (this.arrangement) patch(this.graph, elementsOf(this.arrangement, new TextRuler(this.theme.font)));
  }

  /** The kind of framing that a change of the window's width should repeat, if the user has not moved since. */
  get framedAutomatically(): 'open' | 'fit' | undefined {
    return this.automatic;
  }

  fit(): void {
    this.automatic = 'fit';
    this.reframe();
  }

  zoomBy(factor: number): void {
    this.automatic = undefined;
    this.look(zoomedBy(this.viewport(), factor, this.size()));
  }

  panBy(offset: Point): void {
    this.automatic = undefined;
    this.graph.panBy(offset);
  }

  bringIntoView(box: Box): void {
    this.automatic = undefined;
    this.look(revealing(this.viewport(), inset(box, -CLEARANCE), this.size()));
  }

  spotOf(target: Target): Spot | undefined {
    return spotIn(this.arrangement, target);
  }

  /** Relative to the surface. */
  onScreen(box: Box): Box {
    return onScreen(this.viewport(), box);
  }

  hover(spot: Spot | undefined): void {
    const mark = ({ key, target }: Spot, on: boolean): void => {
      this.graph.getElementById(key).toggleClass('hovered', on);
      if ('column' in target)
        this.graph.getElementById(targetKey({ ...target, type: 'remove' })).toggleClass('near', on);
    };
    if (this.hovered) mark(this.hovered, false);
    if (spot) mark(spot, true);
    this.hovered = spot;
    this.surface.classList.toggle('over-target', spot !== undefined);
  }

  /** The ring that shows where the keyboard is. */
  showCursor(box: Box | undefined): void {
    this.graph.getElementById(CURSOR).remove();
    if (!box) return;
    const data = { id: CURSOR, width: box.width - 2, height: box.height };
    this.graph.add({ group: 'nodes', data, position: centre(box), classes: CURSOR });
  }

  viewport(): Viewport {
    return { zoom: this.graph.zoom(), pan: { ...this.graph.pan() } };
  }

  private keep(before: Arrangement, after: Arrangement, anchor?: Target, show?: 'anchor' | 'new cards'): void {
    // A button that has gone leaves its card to hold on to.
    const candidates: Target[] = anchor ? [anchor, { type: 'table', node: anchor.node }] : [];
    const held = candidates.find((target) => spotIn(before, target) && spotIn(after, target));
    const [from, to] = [before, after].map((arrangement) => held && spotIn(arrangement, held)?.box);
    if (from && to) this.look(following(this.viewport(), centre(from), centre(to)));

    const known = new Set(before.cards.map(({ card }) => card.id));
    const added = after.cards.filter(({ card }) => !known.has(card.id)).map(({ box }) => box);
    if (show === 'new cards' && added.length > 0) this.bringIntoView(enclose(added));
    const shown = candidates.map((target) => spotIn(after, target)).find(Boolean);
    if (show && shown) this.bringIntoView(shown.box);
  }

  private reframe(): void {
    this.graph.resize();
    if (!this.arrangement || !this.automatic || this.surface.clientWidth === 0) return;
    const { extent, scene, cards } = this.arrangement;
    const subject = cards.find(({ card }) => card.id === scene.focus)?.box ?? extent;
    this.look(this.automatic === 'fit' ? fitted(extent, this.size()) : readable(extent, subject, this.size()));
  }

  private look(viewport: Viewport): void {
    this.graph.viewport(viewport);
  }

  private size(): Size {
    return { width: this.surface.clientWidth, height: this.surface.clientHeight };
  }
}

function spotIn(arrangement: Arrangement | undefined, target: Target): Spot | undefined {
  const wanted = targetKey(target);
  return arrangement?.spots.find(({ key }) => key === wanted);
}
