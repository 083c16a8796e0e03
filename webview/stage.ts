import workerSource from 'inline:layout-worker';
import type { Commands } from './controls/commands';
import { element } from './controls/dom';
import { Keyboard } from './controls/keyboard';
import { ListView } from './controls/list-view';
import { Tooltip } from './controls/tooltip';
import { arrange } from './layout/arrange';
import { contains } from './layout/geometry';
import { Placer } from './layout/placer';
import { planOf } from './layout/plan';
import type { Spot } from './layout/spots';
import { type Framing, GraphCanvas } from './render/graph-canvas';
import { listenToPointer } from './render/pointer';
import type { Scene } from './state/scene';
import type { Target } from './state/target';

/** The picture, or the list that stands in for it, with the pointer and the keyboard that work it. */
export class Stage {
  readonly canvas: GraphCanvas;
  private readonly surface = element('div', 'canvas');
  private readonly tooltip = new Tooltip();
  private readonly list: ListView;
  private readonly keyboard: Keyboard;
  private readonly placer: Placer;
  private latest: Scene | undefined;

  /** `root` must be in the page already: cytoscape measures it. */
  constructor(root: HTMLElement, commands: Commands, onDoublePress: (target: Target) => void) {
    this.list = new ListView(commands);
    root.prepend(this.surface, this.list.root, this.tooltip.root);
    this.canvas = new GraphCanvas(this.surface);
    this.keyboard = new Keyboard(this.surface, this.canvas, commands);
    root.append(this.keyboard.voice);
    const workerUrl = URL.createObjectURL(new Blob([workerSource], { type: 'text/javascript' }));
    this.placer = new Placer(() => new Worker(workerUrl));
    listenToPointer(this.canvas, this.surface, {
      press: (target) => {
        this.keyboard.moveTo(target, false);
        commands.press(target);
      },
      doublePress: onDoublePress,
      hover: (spot) => this.hover(spot),
    });
  }

  /** Resolves to false if a newer scene took its place. */
  async draw(scene: Scene, framing: Framing, asList: boolean): Promise<boolean> {
    this.latest = scene;
    const plan = planOf(scene);
    const placement = await this.placer.place(plan);
    if (!placement || scene !== this.latest) return false;
    const arrangement = arrange(scene, plan, placement);
    this.tooltip.hide();
    this.canvas.draw(arrangement, framing);
    this.keyboard.refresh();
    // Hidden, not removed, so that the canvas keeps its size and viewport.
    this.surface.classList.toggle('covered', asList);
    this.list.root.hidden = !asList;
    const inOrder = arrangement.cards.toSorted((a, b) => a.box.x - b.box.x || a.box.y - b.box.y);
    this.list.show(scene, asList ? inOrder.map(({ card }) => card) : []);
    return true;
  }

  clear(): void {
    this.latest = undefined;
    this.canvas.clear();
    this.list.root.hidden = true;
  }

  /** Puts the keyboard on a target, or back where it was. */
  focus(target?: Target): void {
    if (!this.list.root.hidden) {
      this.list.root.focus();
      if (target) this.list.focusOn(target);
    } else if (target) this.keyboard.moveTo(target, true);
    else this.surface.focus({ preventScroll: true });
  }

  /** Takes away the marks of the pointer and the keyboard, which an export should not show. */
  tidy(): void {
    this.hover(undefined);
    this.keyboard.setVisible(false);
  }

  private hover(spot: Spot | undefined): void {
    const { canvas, tooltip } = this;
    canvas.hover(spot);
    if (!spot || !canvas.arrangement) {
      tooltip.hide();
      return;
    }
    const isCut = canvas.graph
      .nodes('[text *= "…"]')
      .toArray()
      .some((label) => contains(spot.box, label.position()));
    tooltip.show(canvas.arrangement.scene, spot.target, canvas.onScreen(spot.box), isCut);
  }
}
