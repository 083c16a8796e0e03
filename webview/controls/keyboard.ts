import { centre, type Point } from '../layout/geometry';
import { type Arrow, type Spot, stopBeside } from '../layout/spots';
import type { GraphCanvas } from '../render/graph-canvas';
import { speak } from '../state/speech';
import { inspectedAt, type Target } from '../state/target';
import { type Commands, ZOOM_STEP } from './commands';
import { element } from './dom';

const PAN_STEP = 80;
const ARROWS: Readonly<Record<string, readonly [Arrow, Point] | undefined>> = {
  ArrowUp: ['up', { x: 0, y: PAN_STEP }],
  ArrowDown: ['down', { x: 0, y: -PAN_STEP }],
  ArrowLeft: ['left', { x: PAN_STEP, y: 0 }],
  ArrowRight: ['right', { x: -PAN_STEP, y: 0 }],
};

/** A cursor on the canvas, moved with the arrows and spoken through a live region. */
export class Keyboard {
  readonly voice = element('div', 'unseen');
  private target: Target | undefined;
  /** The ring stays out of the way of someone who uses the mouse. */
  private isVisible = false;

  constructor(
    private readonly surface: HTMLElement,
    private readonly canvas: GraphCanvas,
    private readonly commands: Commands,
  ) {
    this.voice.ariaLive = 'polite';
    surface.tabIndex = 0;
    surface.role = 'application';
    surface.ariaLabel = 'Lineage graph. Arrow keys move, Enter selects, question mark lists the keys.';
    surface.addEventListener('focus', () => this.setVisible(surface.matches(':focus-visible')));
    surface.addEventListener('blur', () => this.setVisible(false));
    surface.addEventListener('keydown', (event) => {
      // AltGr, which some keyboards need for brackets, arrives as Ctrl with Alt.
      if (event.metaKey || (event.ctrlKey && !event.altKey) || !this.onKey(event)) return;
      event.preventDefault();
      this.setVisible(true);
    });
  }

  moveTo(target: Target, isVisible: boolean): void {
    this.target = 'column' in target ? { ...target, type: 'column' } : target;
    this.surface.focus({ preventScroll: true });
    this.setVisible(isVisible);
  }

  /** Draws the ring again, where its row now is. */
  refresh(): void {
    const spot = this.isVisible ? this.spot() : undefined;
    this.canvas.showCursor(spot?.box);
    const scene = this.canvas.arrangement?.scene;
    const words = spot && scene ? speak(scene, spot.target) : '';
    if (this.voice.textContent !== words) this.voice.textContent = words;
  }

  setVisible(isVisible: boolean): void {
    this.isVisible = isVisible;
    this.surface.classList.toggle('by-keyboard', isVisible);
    this.refresh();
  }

  /** Where the cursor is, or failing that its card, or the focus. */
  private spot(): Spot | undefined {
    const tables = [this.target?.node, this.canvas.arrangement?.scene.focus];
    return [this.target, ...tables.map((node) => (node === undefined ? node : ({ type: 'table', node } as const)))]
      .map((target) => target && this.canvas.spotOf(target))
      .find((spot) => spot?.isStop);
  }

  /** Returns whether the key meant anything. */
  private onKey({ key, shiftKey }: KeyboardEvent): boolean {
    const spot = this.spot();
    if (!spot) return false;
    const [arrow, pan] = ARROWS[key] ?? [];
    if (arrow && pan) {
      if (shiftKey) this.canvas.panBy(pan);
      else this.step(spot, arrow);
      return true;
    }
    const command = this.commandsAt(spot.target).get(key.toLowerCase());
    command?.();
    return command !== undefined;
  }

  private commandsAt(target: Target): Map<string, () => void> {
    const { commands } = this;
    const { node } = target;
    const column = 'column' in target ? target.column : undefined;
    const onColumn = (type: 'expression' | 'remove') => (): void => {
      if (column !== undefined) commands.press({ type, node, column });
    };
    const isStage = this.canvas.arrangement?.scene.graph.ownerOf(node) !== node;
    const bindings: [keys: string[], command: () => void][] = [
      [['enter', ' '], () => commands.press(target)],
      [['f'], onColumn('expression')],
      [['delete', 'backspace'], onColumn('remove')],
      [['['], () => commands.press({ type: 'side', node, direction: 'upstream' })],
      [[']'], () => commands.press({ type: 'side', node, direction: 'downstream' })],
      [['o'], () => commands.openSql(target)],
      [['i'], () => commands.dispatch({ type: 'inspect', inspected: inspectedAt(target) })],
      [['c'], () => isStage || commands.dispatch({ type: 'centre', focus: { node, column } })],
      [['+', '='], () => commands.zoomBy(ZOOM_STEP)],
      [['-'], () => commands.zoomBy(1 / ZOOM_STEP)],
      [['0'], () => commands.fit()],
    ];
    return new Map(bindings.flatMap(([keys, command]) => keys.map((key) => [key, command] as const)));
  }

  private step(from: Spot, arrow: Arrow): void {
    const { arrangement } = this.canvas;
    if (!arrangement) return;
    const { target } = from;
    const direction = arrow === 'left' ? 'upstream' : 'downstream';
    const { wiring } = arrangement.scene;
    const neighbours: Target[] =
      target.type === 'column'
        ? wiring.flows(target, direction).map((column) => ({ ...column, type: 'column' }))
        : wiring.neighbours(target.node, direction).map((node) => ({ type: 'table', node }));
    const linked = neighbours.flatMap((other) => this.canvas.spotOf(other) ?? []).map(({ box }) => centre(box));
    const next = stopBeside(arrangement.spots, from, arrow, linked) ?? from;
    this.target = next.target;
    this.canvas.bringIntoView(next.box);
  }
}
