import type { Core } from 'cytoscape';
import { safeFileName } from '../src/model/file-name';
import type { GraphFocus } from '../src/model/graph-view';
import type { Location } from '../src/model/location';
import type { HostMessage } from '../src/protocol/panel';
import type { Commands } from './controls/commands';
import { Details } from './controls/details';
import { element } from './controls/dom';
import { Footer } from './controls/footer';
import { Notice } from './controls/notice';
import { SearchBox } from './controls/search-box';
import { Toolbar } from './controls/toolbar';
import { framingAfter, KEEP, targetOf } from './framing';
import type { Host } from './host';
import type { Framing } from './render/graph-canvas';
import { exportPng } from './render/png';
import { onThemeChange } from './render/theme';
import { Stage } from './stage';
import { legendOf } from './state/legend';
import { type Action, isCompact, isLoading, type PanelState, reduce, requestOf } from './state/panel-state';
import { restore, save } from './state/saved';
import { type Scene, sceneOf } from './state/scene';
import { requestKey } from './state/scope';
import { describeMarks } from './state/summary';
import { actionFor, inspectedAt, locationOf, type Target } from './state/target';

/** Joins the host, the state, the stage and the controls. */
export class Panel {
  private readonly stage: Stage;
  private readonly toolbar: Toolbar;
  private readonly search: SearchBox;
  private readonly details: Details;
  private readonly footer: Footer;
  private readonly notice = new Notice();
  private readonly main: HTMLElement;
  private state: PanelState;
  private scene: Scene | undefined;
  private beforePress: PanelState;
  /** It holds until a scene that lacks nothing has been drawn with it. */
  private framing: Framing;
  /** The request that the host last heard or answered. Undefined until it has spoken. */
  private asked: string | undefined;
  private turn = 0;

  constructor(
    page: HTMLElement,
    private readonly host: Host,
  ) {
    const { state, viewport } = restore(host.saved);
    this.state = this.beforePress = { ...state, width: innerWidth };
    this.framing = viewport ? { type: 'restore', viewport } : { type: 'open' };

    const commands = this.commands();
    this.search = new SearchBox(commands);
    this.toolbar = new Toolbar(commands, this.search.root, host.isEditor);
    this.details = new Details(commands);
    this.footer = new Footer(commands);
    const drawing = element('div', 'drawing');
    this.main = element('main', 'stage', drawing, this.details.root);
    page.append(this.toolbar.root, this.notice.root, this.main, this.footer.root);
    this.stage = new Stage(drawing, commands, (target) => this.doublePress(target));

    this.graph.on('viewport', () => this.save());
    document.addEventListener('keydown', (event) => this.onKey(event));
    addEventListener('resize', () => this.resize());
    onThemeChange(() => {
      this.stage.canvas.restyle();
      this.footer.show(this.state, this.scene, this.stage.canvas.theme);
    });
    this.render();
    host.listen((message) => this.receive(message));
    host.send({ type: 'ready' });
    if (state.switches.follow) host.send({ type: 'follow', on: true });
  }

  get graph(): Core {
    return this.stage.canvas.graph;
  }

  private commands(): Commands {
    return {
      dispatch: (action) => this.dispatch(action),
      press: (target) => this.press(target),
      goTo: (focus) => this.goTo(focus),
      reveal: this.host.isEditor ? (location) => this.reveal(location) : undefined,
      openSql: (target) => this.openSql(target),
      search: (text) => this.host.send({ type: 'search', root: this.state.subject?.root ?? '', text }),
      zoomBy: (factor) => this.stage.canvas.zoomBy(factor),
      fit: () => this.stage.canvas.fit(),
      exportPng: () => void this.exportPng().catch((error: unknown) => this.notice.fail('Could not export', error)),
    };
  }

  private receive(message: HostMessage): void {
    switch (message.type) {
      case 'matches':
        this.search.show(message, this.scene);
        return;
      case 'view':
      case 'missing':
      case 'failed':
        // Messages can cross. If the host answered some other request, it is asked again.
        this.asked = requestKey(message.request);
        this.dispatch(message);
        return;
      case 'cursor':
      case 'impact':
        this.dispatch(message);
    }
  }

  private dispatch(action: Action, pressed?: Target): void {
    const before = this.state;
    const after = reduce(before, action);
    this.state = after;
    const framing = framingAfter(action, before, after, pressed);
    // Until the picture of a new subject has been framed, there is nothing in it to hold still.
    const isOpening = this.framing.type === 'open' && !pressed;
    if (framing && !(isOpening && framing.type === 'keep')) this.framing = framing;

    const { follow } = after.switches;
    if (follow !== before.switches.follow) this.host.send({ type: 'follow', on: follow });
    const request = requestOf(after);
    if (request && this.asked !== undefined && this.asked !== requestKey(request)) {
      this.asked = requestKey(request);
      this.host.send({ type: 'load', ...request });
    }
    if (after !== before) this.render();
  }

  private render(): void {
    const { state, framing, stage } = this;
    const turn = ++this.turn;
    const scene = sceneOf(state);
    const isWaiting = isLoading(state) && state.subject !== undefined;
    this.main.ariaBusy = 'true';
    // A whole new picture waits for all its parts, and meanwhile the old one stays.
    if (isWaiting && (!scene || framing.type !== 'keep') && this.scene) return;
    this.scene = isWaiting && framing.type !== 'keep' ? undefined : scene;

    // The controls come first: they decide how much room the canvas has.
    this.toolbar.show(state, this.scene);
    this.footer.show(state, this.scene, stage.canvas.theme);
    this.showDetails();
    this.notice.show(state, this.scene !== undefined);
    if (!this.scene) {
      stage.clear();
      this.main.ariaBusy = String(!state.problem);
      return;
    }
    stage.draw(this.scene, framing, state.switches.list).then(
      (isDrawn) => {
        if (!isDrawn || turn !== this.turn || isWaiting) return;
        this.framing = KEEP;
        this.main.ariaBusy = 'false';
        this.save();
      },
      (error: unknown) => this.notice.fail('Could not lay out the graph', error),
    );
  }

  private showDetails(): void {
    const hadFocus = this.details.root.matches(':focus-within');
    this.details.show(this.state, this.scene);
    if (hadFocus && this.details.root.hidden) this.stage.focus();
  }

  private press(target: Target): void {
    const action = this.scene && actionFor(this.scene, target);
    this.beforePress = this.state;
    if (action) this.dispatch(action, target);
    if (target.type === 'column' && this.state.inspected)
      this.dispatch({ type: 'inspect', inspected: inspectedAt(target) }, target);
  }

  private doublePress(target: Target): void {
    const { exploration, inspected } = this.beforePress;
    this.dispatch({ type: 'undo', exploration, inspected }, target);
    this.openSql(target);
  }

  /** With no editor, or no SQL to go to, the details say where it is or why not. */
  private openSql(target: Target): void {
    const location = this.scene && locationOf(this.scene, target);
    if (location && this.host.isEditor) this.reveal(location);
    else this.dispatch({ type: 'inspect', inspected: inspectedAt(target) }, target);
  }

  private reveal(location: Location): void {
    if (this.state.subject) this.host.send({ type: 'reveal', root: this.state.subject.root, location });
  }

  private goTo(focus: GraphFocus): void {
    const { node, column } = focus;
    if (!this.scene?.cards.some(({ id }) => id === node)) {
      const owner = this.scene?.graph.ownerOf(node) ?? node;
      this.dispatch({ type: 'centre', focus: owner === node ? focus : { node: owner } });
    } else {
      this.dispatch(column === undefined ? { type: 'pick', node } : { type: 'select column', node, column });
      if (this.state.inspected) this.dispatch({ type: 'inspect', inspected: { type: 'node', node, column } });
    }
    this.stage.focus(targetOf(focus));
  }

  private async exportPng(): Promise<void> {
    const { canvas } = this.stage;
    const scene = canvas.arrangement?.scene;
    if (!scene) return;
    const { exploration, switches } = this.state;
    const { basis, impact } = scene.graph.view;
    const name = scene.graph.nameOf({ node: scene.focus });
    const hasHidden = scene.cards.some(({ handles }) => handles.some(({ opens }) => opens));
    this.stage.tidy();
    const base64 = await exportPng(this.graph, canvas.theme, {
      title: `Lineage of ${name}`,
      notes: [
        ...describeMarks(scene, exploration, 12),
        ...(switches.impact && impact !== undefined ? [`Impact: ${impact}`] : []),
      ],
      legend: legendOf(scene),
      basis: hasHidden ? `${basis} A number beside a card counts the neighbours that are not drawn.` : basis,
    });
    this.host.send({ type: 'save png', fileName: safeFileName(`${name}-lineage.png`), base64 });
  }

  private onKey(event: KeyboardEvent): void {
    if (event.defaultPrevented || event.metaKey || (event.ctrlKey && !event.altKey)) return;
    const isTyping = event.composedPath()[0] instanceof HTMLInputElement;
    if (event.key === 'Escape') {
      if (!this.details.root.hidden) this.dispatch({ type: 'inspect', inspected: undefined });
      else if (isTyping) this.stage.focus();
      else this.dispatch({ type: 'clear' });
    } else if (event.key === '/' && !isTyping) this.search.focus();
    else if (event.key === '?' && !isTyping) this.dispatch({ type: 'inspect', inspected: { type: 'keys' } });
    else return;
    event.preventDefault();
  }

  private resize(): void {
    // A hidden panel can report no width at all.
    if (innerWidth === 0) return;
    const resized = { ...this.state, width: innerWidth };
    if (isCompact(resized) === isCompact(this.state)) {
      this.state = resized;
      return;
    }
    const automatic = this.stage.canvas.framedAutomatically;
    if (automatic) this.framing = { type: automatic };
    this.dispatch({ type: 'resize', width: innerWidth });
  }

  private save(): void {
    const saved = this.scene && save(this.state, this.stage.canvas.viewport());
    if (saved) this.host.save(saved);
  }
}
