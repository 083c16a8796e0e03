import type { GraphFocus, ViewNode } from '../../src/model/graph-view';
import { fileAndLine, type Location } from '../../src/model/location';
import type { ColumnPath } from '../state/column-path';
import type { IndexedView, NodeColumn } from '../state/indexed-view';
import type { Selection } from '../state/panel-state';
import type { Scene } from '../state/scene';
import { counted, describeNode, GAP_MARK, LITERAL_MARK } from '../state/wording';
import { element, fill, type Child } from './dom';
import { symbolButton, textButton } from './toolkit';

interface DetailsActions {
  select(selection: Selection | undefined): void;
  reveal(location: Location): void;
  focus(focus: GraphFocus): void;
}

const MAX_LISTED = 300;
const NONE_FOUND = 'None appears here.';

/** The pane that tells about the selected column or table. */
export class Details {
  readonly root = element('aside', 'details');
  private subject: string | undefined;

  constructor(private readonly actions: DetailsActions) {
    this.root.ariaLabel = 'Details';
  }

  show(graph: IndexedView, selected: Scene['selected']): void {
    if (!selected) {
      this.hide();
      return;
    }
    const { node, path } = selected;
    const subject = JSON.stringify([node.id, path?.start.column.id]);
    const scrollTop = subject === this.subject ? this.root.scrollTop : 0;
    this.subject = subject;
    this.root.hidden = false;
    fill(this.root, ...(path ? this.column(graph, path) : this.table(graph, node)));
    this.root.scrollTop = scrollTop;
  }

  hide(): void {
    this.root.hidden = true;
  }

  private column(graph: IndexedView, { start, steps }: ColumnPath): Child[] {
    const { node, column } = start;
    const hardCoded = [start, ...steps.upstream].filter((step) => step.column.literals.length > 0);
    const step = (step: NodeColumn): Child[] => [
      this.columnLink(step),
      ...step.column.steps.map(({ expression }) => code(expression)),
    ];
    const literals = (step: NodeColumn): Child[] => [
      element('span', 'mark literal', `${LITERAL_MARK} `),
      element('code', '', step.column.literals.join(', ')),
      ...(step === start ? [] : [' in ', this.columnLink(step)]),
    ];
    return [
      this.heading(
        column.name,
        column.type ? `${node.name} · ${column.type}` : node.name,
        column.location ?? node.location,
      ),
      column.steps.length > 0 && section('Computed as', column.steps, ({ expression }) => [code(expression)]),
      hardCoded.length > 0 && section('Hard-coded values', hardCoded, literals),
      section(titled('Comes from', true), steps.upstream, step),
      section(titled('Feeds', true), steps.downstream, step),
      this.centreButton(graph, { node: node.id, column: column.id }),
    ];
  }

  private table(graph: IndexedView, node: ViewNode): Child[] {
    const neighbour = (other: ViewNode): Child[] => [link(other.name, () => this.actions.select({ node: other.id }))];
    const upstream = graph.neighbours(node.id, 'upstream');
    const downstream = graph.neighbours(node.id, 'downstream');
    return [
      this.heading(node.name, describeNode(node), node.location),
      node.kind === 'external' && element('p', 'muted', 'Named, but defined nowhere in the workspace.'),
      node.gaps > 0 &&
        element('p', 'gap', `${GAP_MARK} ${counted(node.gaps, 'gap')}: some of its lineage may be missing.`),
      this.centreButton(graph, { node: node.id }),
      section(titled('Reads', true), upstream, neighbour),
      section(titled('Read by', true), downstream, neighbour),
    ];
  }

  private heading(name: string, description: string, location: Location | undefined): HTMLElement {
    return element(
      'header',
      '',
      element(
        'div',
        '',
        element('h2', '', name),
        element('p', 'muted', description),
        location && link(fileAndLine(location), () => this.actions.reveal(location)),
      ),
      symbolButton('×', 'Close details', () => this.actions.select(undefined)),
    );
  }

  private centreButton(graph: IndexedView, focus: GraphFocus): Child {
    return focus.node !== graph.view.focus.node && textButton('Centre the graph here', () => this.actions.focus(focus));
  }

  private columnLink({ node, column }: NodeColumn): HTMLElement {
    return link(`${node.name}.${column.name}`, () => this.actions.select({ node: node.id, column: column.id }));
  }
}

/** A view holds only the focus's lineage, so on the side that faces the focus another node may have more. */
function titled(title: string, facesFocus: boolean): string {
  return facesFocus ? `${title}, within this graph` : title;
}

function section<Item>(title: string, items: readonly Item[], describe: (item: Item) => Child[]): HTMLElement {
  const listed = items.slice(0, MAX_LISTED).map((item) => element('li', '', ...describe(item)));
  return element(
    'section',
    '',
    element('h3', '', title),
    items.length === 0 ? element('p', 'muted', NONE_FOUND) : element('ul', '', ...listed),
    items.length > MAX_LISTED && element('p', 'muted', `and ${(items.length - MAX_LISTED).toLocaleString('en')} more`),
  );
}

function code(text: string): HTMLElement {
  return element('pre', '', text);
}

function link(text: string, onClick: () => void): HTMLElement {
  const button = element('button', 'link', text);
  button.addEventListener('click', onClick);
  return button;
}
