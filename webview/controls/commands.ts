import type { GraphFocus } from '../../src/model/graph-view';
import type { Location } from '../../src/model/location';
import type { Action } from '../state/panel-state';
import type { Target } from '../state/target';

/** What the controls can ask of the page. */
export interface Commands {
  dispatch(action: Action): void;
  press(target: Target): void;
  /** Brings a table or column into view: where it is if it is drawn, else as the new centre. */
  goTo(focus: GraphFocus): void;
  /** Absent where there is no editor. */
  readonly reveal: ((location: Location) => void) | undefined;
  openSql(target: Target): void;
  search(text: string): void;
  zoomBy(factor: number): void;
  fit(): void;
  exportPng(): void;
}

export const ZOOM_STEP = 1.25;
