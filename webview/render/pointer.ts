import type { Core, EventObject, EventObjectNode, NodeSingular } from 'cytoscape';
import type { Location } from '../../src/model/location';
import type { Selection } from '../state/panel-state';
import type { Target } from './elements';

export interface PointerActions {
  select(selection: Selection | undefined): void;
  toggleFold(node: string): void;
  reveal(location: Location): void;
}

export function listenToPointer(graph: Core, surface: HTMLElement, actions: PointerActions): void {
  let lastTapped: Target | undefined;
  graph.on('tap', (event: EventObject) => {
    lastTapped = event.target === graph ? undefined : targetOf(event.target as NodeSingular);
  });
  // A click can rearrange the picture, so it waits to see whether it is half of a double click.
  graph.on('onetap', () => {
    if (lastTapped?.folds) actions.toggleFold(lastTapped.selection.node);
    else actions.select(lastTapped?.selection);
  });
  // The browser's event, unlike cytoscape's, respects the user's double-click speed.
  surface.addEventListener('dblclick', () => {
    if (lastTapped?.location) actions.reveal(lastTapped.location);
  });

  const hover = (node: NodeSingular, over: boolean): void => {
    node.toggleClass('hovered', over);
    surface.classList.toggle('over-target', over);
    surface.title = over ? targetOf(node).tooltip : '';
  };
  graph.on('mouseover', 'node', (event: EventObjectNode) => hover(event.target, true));
  graph.on('mouseout', 'node', (event: EventObjectNode) => hover(event.target, false));
}

function targetOf(node: NodeSingular): Target {
  return node.data('target') as Target;
}
