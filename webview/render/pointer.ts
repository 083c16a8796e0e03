import type { EventObject } from 'cytoscape';
import { type Spot, spotAt } from '../layout/spots';
import { standsForSql, type Target } from '../state/target';
import type { GraphCanvas } from './graph-canvas';

interface PointerActions {
  press(target: Target): void;
  /** The press just before was the first half of this. */
  doublePress(target: Target): void;
  hover(spot: Spot | undefined): void;
}

/** A click acts at once, without waiting to see whether a second follows. */
export function listenToPointer(canvas: GraphCanvas, surface: HTMLElement, actions: PointerActions): void {
  const { graph } = canvas;
  const spotUnder = ({ position }: EventObject): Spot | undefined => spotAt(canvas.arrangement?.spots ?? [], position);
  let firstHalf: Target | undefined;
  graph.on('tap', (event: EventObject) => {
    if (firstHalf && event.originalEvent.detail > 1) return;
    const target = spotUnder(event)?.target;
    firstHalf = target && standsForSql(target) ? target : undefined;
    if (target) actions.press(target);
  });

  // On the document, since the first click can move a row, or open a pane under the pointer.
  const capture = (type: 'mousedown' | 'click', listener: (event: MouseEvent) => void): void =>
    document.addEventListener(type, listener, { capture: true });
  capture('mousedown', (event) => {
    if (event.detail === 1) firstHalf = undefined;
    else if (firstHalf && event.button === 0) {
      event.preventDefault();
      if (event.detail === 2) actions.doublePress(firstHalf);
    }
  });
  capture('click', (event) => {
    if (firstHalf && event.detail > 1) event.stopPropagation();
  });

  let hovered: string | undefined;
  const hover = (spot: Spot | undefined): void => {
    if (spot?.key !== hovered) actions.hover(spot);
    hovered = spot?.key;
  };
  graph.on('mousemove', (event: EventObject) => hover(event.originalEvent.buttons ? undefined : spotUnder(event)));
  graph.on('scrollzoom', () => hover(undefined));
  surface.addEventListener('mouseleave', () => hover(undefined));
}
