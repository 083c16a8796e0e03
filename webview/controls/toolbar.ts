import { MAX_DEPTH } from '../state/exploration';
import type { PanelState, Switch } from '../state/panel-state';
import type { Scene } from '../state/scene';
import type { Commands } from './commands';
import { element } from './dom';
import { type ButtonControl, checkbox, type CheckboxControl, symbolButton, textButton } from './toolkit';

const SWITCHES: readonly (readonly [name: Switch, label: string, hint: string])[] = [
  ['reads', 'Reads', 'Draw the columns that filters and joins use'],
  ['stages', 'CTEs', 'Draw CTEs and temporary views as cards'],
  ['impact', 'Impact', 'Paint what the present change does'],
  ['history', 'History', 'Add the collected lineage that has gone stale'],
  ['follow', 'Follow', 'Follow the cursor in the editor'],
  ['list', 'List', 'Show the same lineage as a list'],
];

export class Toolbar {
  readonly root: HTMLElement;
  private readonly title = element('h1', '');
  private readonly depthValue = element('output', '');
  private readonly shallower: ButtonControl;
  private readonly deeper: ButtonControl;
  private readonly switches: ReadonlyMap<Switch, CheckboxControl>;
  private state: PanelState | undefined;

  constructor(
    commands: Commands,
    search: HTMLElement,
    private readonly isEditor: boolean,
  ) {
    const stepDepth = (by: number): void =>
      commands.dispatch({ type: 'set depth', depth: (this.state?.exploration.depth ?? 1) + by });
    this.shallower = symbolButton('−', 'Decrease depth', () => stepDepth(-1));
    this.deeper = symbolButton('+', 'Increase depth', () => stepDepth(1));
    this.depthValue.ariaLabel = 'Depth';
    this.switches = new Map(
      SWITCHES.map(([name, label, hint]) => [
        name,
        checkbox(label, hint, (on) => {
          if (this.state && on !== this.state.switches[name]) commands.dispatch({ type: 'switch', name, on });
        }),
      ]),
    );
    const depth = element(
      'div',
      'depth',
      element('span', 'muted', 'Depth'),
      this.shallower,
      this.depthValue,
      this.deeper,
    );
    this.root = element(
      'header',
      'toolbar',
      this.title,
      element('div', 'options', depth, ...this.switches.values()),
      search,
      textButton('Export PNG', () => commands.exportPng()),
    );
  }

  show(state: PanelState, scene: Scene | undefined): void {
    this.state = state;
    const depth = state.exploration.depth ?? 1;
    this.title.textContent = this.title.title = scene?.graph.nameOf({ node: scene.focus }) ?? 'Lineage';
    this.depthValue.textContent = String(depth);
    this.shallower.disabled = depth === 1;
    this.deeper.disabled = depth === MAX_DEPTH || !scene?.canDeepen;
    const view = state.loaded?.graph.view;
    const offered: Partial<Record<Switch, boolean>> = {
      follow: this.isEditor,
      impact: this.isEditor || view?.impact !== undefined,
      history: state.switches.history || view?.hasHistory === true,
    };
    this.root.classList.toggle('crowded', offered.history === true && this.isEditor);
    for (const [name, control] of this.switches) {
      control.checked = state.switches[name];
      control.hidden = offered[name] === false;
    }
  }
}
