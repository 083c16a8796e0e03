import type { Framing } from './render/graph-canvas';
import { type Action, type PanelState, sameTable } from './state/panel-state';
import type { Target } from './state/target';

export const KEEP: Framing = { type: 'keep' };

export function targetOf({ node, column }: { readonly node: string; readonly column?: string }): Target {
  return column === undefined ? { type: 'table', node } : { type: 'column', node, column };
}

/** Where an action wants the viewport. Undefined leaves it to whatever was asked before. */
export function framingAfter(
  action: Action,
  before: PanelState,
  after: PanelState,
  pressed?: Target,
): Framing | undefined {
  if (!sameTable(before.subject, after.subject)) return { type: 'open' };
  switch (action.type) {
    case 'set depth':
      return { type: 'open' };
    case 'impact':
      return action.on === before.switches.impact ? undefined : { type: 'open' };
    case 'switch':
      return action.name === 'follow' || action.name === 'list' ? undefined : { type: 'open' };
    case 'cursor':
      return after === before || action.focus.column === undefined
        ? undefined
        : { type: 'keep', anchor: targetOf(action.focus), show: 'anchor' };
    case 'view':
      return action.cause === 'open' && before.loaded ? { type: 'open' } : undefined;
    case 'select column':
    case 'pick':
      return { type: 'keep', anchor: targetOf(action), show: 'anchor' };
    case 'set side':
    case 'show more':
      return { type: 'keep', anchor: pressed, show: 'new cards' };
    case 'inspect':
      // The pane takes its room from the canvas, and must not cover what it tells about.
      return pressed && { type: 'keep', anchor: pressed, show: 'anchor' };
    case 'toggle fold':
    case 'remove column':
      return { type: 'keep', anchor: { type: 'table', node: action.node } };
    default:
      return pressed && { type: 'keep', anchor: pressed };
  }
}
