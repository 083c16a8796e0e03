import type { GraphFocus, ViewColumn, ViewNode } from '../../src/model/graph-view';
import { count } from '../../src/model/text';
import type { Side } from '../state/exploration';
import type { Direction } from '../state/indexed-view';
import type { Inspected, PanelState } from '../state/panel-state';
import type { Scene } from '../state/scene';
import { describeLiteral, describeNode, NEIGHBOUR } from '../state/wording';
import type { Commands } from './commands';
import { type Child, element, fill, link, refill } from './dom';
import { gapFacts, impactFacts, originFacts, place, stepFacts } from './facts';
import { KEYS } from './keys';
import { clearText, symbolButton, type TextControl, textField } from './toolkit';

const MAX_LISTED = 100;

/** The pane that tells about one table, column or group. */
export class Details {
  readonly root = element('aside', 'details');
  private readonly heading = element('div', '');
  private readonly body = element('div', 'body');
  private readonly filter: TextControl;
  private shown: { readonly state: PanelState; readonly scene: Scene } | undefined;

  constructor(private readonly commands: Commands) {
    this.root.ariaLabel = 'Details';
    this.body.tabIndex = -1;
    this.filter = textField('Filter by name', () => this.shown && this.show(this.shown.state, this.shown.scene));
    const close = symbolButton('×', 'Close details', () =>
      commands.dispatch({ type: 'inspect', inspected: undefined }),
    );
    this.root.append(element('header', '', this.heading, close), this.filter, this.body);
  }

  show(state: PanelState, scene: Scene | undefined): void {
    const { inspected } = state;
    if (inspected !== this.shown?.state.inspected) {
      clearText(this.filter);
      this.body.scrollTop = 0;
    }
    this.shown = scene && { state, scene };
    const content = scene && inspected && this.contentOf(scene, inspected, state.switches.impact);
    this.root.hidden = !content;
    if (!content) return;
    const [title, subtitle, ...body] = content;
    this.filter.hidden = inspected.type !== 'group';
    fill(this.heading, element('h2', '', title), element('p', 'muted', subtitle));
    refill(this.body, ...body);
  }

  /** A title, a subtitle, and the rest. */
  private contentOf(scene: Scene, inspected: Inspected, impact: boolean): Child[] | undefined {
    if (inspected.type === 'keys') {
      const rows = KEYS.flatMap(([keys, does]) => [element('dt', '', keys), element('dd', '', does)]);
      return ['Keys', 'While the graph has the focus', element('dl', '', ...rows)];
    }
    if (inspected.type === 'group') return this.group(scene, inspected);
    const node = scene.graph.node(inspected.node);
    const column = node?.columns.find(({ id }) => id === inspected.column);
    return node && (column ? this.column(scene, node, column) : this.table(scene, node, impact));
  }

  private table(scene: Scene, node: ViewNode, impact: boolean): Child[] {
    const { reveal } = this.commands;
    const neighbours = (title: string, direction: Direction): Child => {
      const isStage = scene.graph.ownerOf(node.id) !== node.id;
      const ids = (isStage ? scene.wiring : scene.graph.direct).neighbours(node.id, direction);
      return section(
        title,
        ids.slice(0, MAX_LISTED).map((id) => this.neighbour(scene, { node: node.id }, direction, { node: id })),
        node[direction],
      );
    };
    return [
      node.name,
      describeNode(node),
      place(node.location, reveal),
      node.kind === 'external' && element('p', '', 'Named, but defined nowhere in the workspace.'),
      node.recordedAs !== undefined &&
        element('p', '', 'Known from a record of what ran. Its columns are those that it read.'),
      this.centreLink(scene, { node: node.id }),
      ...(impact ? impactFacts(node, reveal) : []),
      ...gapFacts(node, reveal),
      neighbours('Sources', 'upstream'),
      neighbours('Consumers', 'downstream'),
    ];
  }

  private column(scene: Scene, node: ViewNode, column: ViewColumn): Child[] {
    const { reveal } = this.commands;
    const ref = { node: node.id, column: column.id };
    const literal = describeLiteral(column);
    const flows = (title: string, direction: Direction): Child => {
      const others = scene.wiring.flows(ref, direction);
      return section(
        title,
        others.slice(0, MAX_LISTED).map((other) => this.neighbour(scene, ref, direction, other)),
        others.length,
      );
    };
    const loose = (title: string, direction: Direction): Child => {
      const tables = scene.graph.looseEnds(ref, direction);
      const links = tables.slice(0, MAX_LISTED).map((other) => this.neighbour(scene, ref, direction, { node: other }));
      return tables.length > 0 && section(title, links, tables.length);
    };
    const reads = scene.wiring
      .edges(node.id, 'downstream')
      .flatMap(({ to, reads: all }) => all.filter(([id]) => id === column.id).map(([, roles]) => ({ to, roles })));
    const readers = reads
      .slice(0, MAX_LISTED)
      .map(({ to, roles }) => element('span', '', this.linkTo(scene, { node: to }), ` ${roles}`));
    return [
      column.name,
      column.type ? `${node.name} · ${column.type}` : node.name,
      place(column.location ?? node.location, reveal),
      this.centreLink(scene, ref),
      literal !== undefined && element('p', 'literal', literal),
      column.steps.length > 0 && section('Computed as', stepFacts(column, column.steps, reveal), column.steps.length),
      flows('Comes from', 'upstream'),
      loose('May come from', 'upstream'),
      flows('Feeds', 'downstream'),
      loose('May feed', 'downstream'),
      reads.length > 0 && section('Read by', readers, reads.length),
    ];
  }

  private group(scene: Scene, { node, direction }: Side): Child[] | undefined {
    const group = scene.cards
      .flatMap((card) => (card.type === 'group' ? card.group : []))
      .find((candidate) => candidate.node === node && candidate.direction === direction);
    if (!group) return undefined;
    const text = this.filter.value.trim().toLowerCase();
    const found = group.members.filter((id) => scene.graph.nameOf({ node: id }).toLowerCase().includes(text));
    const pick = (id: string): HTMLElement =>
      link(scene.graph.nameOf({ node: id }), () => this.commands.dispatch({ type: 'pick', node: id }));
    const unloaded = group.count - group.members.length;
    const elsewhere = this.commands.reveal ? 'not loaded. The search box finds any table' : 'not in this file';
    return [
      count(group.count, `more ${NEIGHBOUR[direction]}`),
      `of ${scene.graph.nameOf({ node })}`,
      group.members.length > 0 && section('Add to the picture', found.map(pick), found.length),
      unloaded > 0 &&
        element('p', 'muted', `${unloaded.toLocaleString('en')} ${unloaded === 1 ? 'is' : 'are'} ${elsewhere}.`),
    ];
  }

  private centreLink({ graph, focus }: Scene, on: GraphFocus): Child {
    if (on.node === focus || graph.ownerOf(on.node) !== on.node) return undefined;
    return link('Centre the graph here', () => this.commands.dispatch({ type: 'centre', focus: on }));
  }

  private neighbour(scene: Scene, near: GraphFocus, direction: Direction, far: GraphFocus): HTMLElement {
    return element('div', '', this.linkTo(scene, far), ...originFacts(scene.graph.originsToward(near, direction, far)));
  }

  private linkTo({ graph }: Scene, focus: GraphFocus): HTMLElement {
    return link(graph.nameOf(focus), () => this.commands.goTo(focus));
  }
}

function section(title: string, items: readonly HTMLElement[], total: number): HTMLElement {
  const rest = total - items.length;
  return element(
    'section',
    '',
    element('h3', '', title),
    total === 0 && element('p', 'muted', 'None appears here.'),
    items.length > 0 && element('ul', '', ...items.map((item) => element('li', '', item))),
    rest > 0 && element('p', 'muted', `${rest.toLocaleString('en')} ${items.length > 0 ? 'more' : 'not shown'}`),
  );
}
