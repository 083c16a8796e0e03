import type { GraphFocus } from '../../src/model/graph-view';
import { listOf } from '../../src/model/text';
import type { Card, ColumnRow, Row } from '../state/card';
import type { Direction } from '../state/indexed-view';
import { kindOf, type Link } from '../state/links';
import { describeOrigins } from '../state/origins';
import type { Scene } from '../state/scene';
import { describeState } from '../state/speech';
import { rowTarget, type Target, targetKey } from '../state/target';
import { describeHandle, describeLiteral, describeNode } from '../state/wording';
import type { Commands } from './commands';
import { type Child, element, link, refill } from './dom';
import { gapFacts, impactFacts, place, stepFacts } from './facts';

const MAX_NAMED = 12;

/** The same scene as headings, lists and buttons, from sources to consumers. */
export class ListView {
  readonly root = element('section', 'list');

  constructor(private readonly commands: Commands) {
    this.root.ariaLabel = 'Lineage as a list';
    this.root.tabIndex = -1;
    this.root.hidden = true;
  }

  show(scene: Scene, cards: readonly Card[]): void {
    refill(this.root, ...cards.map((card) => this.card(scene, card)));
  }

  focusOn(target: Target): void {
    const key = targetKey(target);
    [...this.root.querySelectorAll<HTMLElement>('[data-key]')].find(({ dataset }) => dataset.key === key)?.focus();
  }

  private card(scene: Scene, card: Card): HTMLElement {
    const rows = element('ul', '', ...card.rows.map((row) => this.row(scene, card, row)));
    if (card.type === 'group') {
      const owner = scene.graph.nameOf({ node: card.group.node });
      return element(
        'article',
        '',
        element('h2', '', `${card.title} of ${owner}`),
        element('p', 'muted', card.subtitle),
        rows,
      );
    }
    const { node, handles } = card;
    const { reveal } = this.commands;
    const neighbours = (label: string, direction: Direction, kind: Link['kind']): Child => {
      const others = scene.wiring
        .edges(node.id, direction)
        .filter((edge) => kindOf(edge, scene.graph) === kind)
        .map(({ from, to }) => ({ node: direction === 'upstream' ? from : to }));
      return named(
        scene,
        label,
        { node: node.id },
        direction,
        others.filter((other) => scene.cards.some(({ id }) => id === other.node)),
      );
    };
    const article = element(
      'article',
      node.layer ?? '',
      element('h2', '', this.button(node.name, { type: 'table', node: node.id })),
      element('p', 'muted', describeNode(node), node.id === scene.focus && ' · the centre of the graph'),
      place(node.location, reveal),
      neighbours('Sources', 'upstream', 'value'),
      neighbours('Sources that may feed a value', 'upstream', 'loose'),
      neighbours('Sources that feed no value', 'upstream', 'read'),
      neighbours('Declared edges from', 'upstream', 'declared'),
      neighbours('Declared edges to', 'downstream', 'declared'),
      neighbours('Consumers', 'downstream', 'value'),
      neighbours('Consumers that may take a value', 'downstream', 'loose'),
      neighbours('Consumers that take no value', 'downstream', 'read'),
      element(
        'p',
        'buttons',
        ...handles.map((handle) =>
          this.button(describeHandle(handle), { type: 'side', node: node.id, direction: handle.direction }),
        ),
      ),
      ...(card.paint ? impactFacts(node, reveal) : []),
      ...gapFacts(node, reveal),
      rows,
    );
    article.ariaLabel = node.name;
    return article;
  }

  private row(scene: Scene, card: Card, row: Row): Child {
    if (row.type === 'expression' || row.type === 'impact') return undefined;
    if (row.type === 'column') return this.column(scene, card.id, row);
    const target = rowTarget(card, row);
    return element('li', 'muted', target ? this.button(row.text, target) : row.text);
  }

  private column(scene: Scene, node: string, row: ColumnRow): HTMLElement {
    const { column, steps, mark, emphasis, roles, isOpen } = row;
    const ref = { node, column: column.id };
    const name = this.button(column.name, { ...ref, type: 'column' });
    name.ariaPressed = String(mark !== undefined);
    const expression = this.button('Expression', { ...ref, type: 'expression' });
    expression.ariaLabel = `Expression of ${column.name}`;
    expression.ariaExpanded = String(isOpen);
    const remove = this.button('Remove', { ...ref, type: 'remove' });
    remove.ariaLabel = `Remove ${column.name} from the view`;
    const loose = (direction: Direction): GraphFocus[] =>
      scene.graph.looseEnds(ref, direction).map((other) => ({ node: other }));
    const state = describeState(row);
    const literal = describeLiteral(column);
    return element(
      'li',
      emphasis ?? '',
      element(
        'p',
        'buttons',
        name,
        state && element('em', '', state),
        steps.length > 0 && expression,
        emphasis && remove,
      ),
      named(scene, 'From', ref, 'upstream', scene.wiring.flows(ref, 'upstream')),
      named(scene, 'May come from', ref, 'upstream', loose('upstream')),
      emphasis && named(scene, 'Feeds', ref, 'downstream', scene.wiring.flows(ref, 'downstream')),
      emphasis && named(scene, 'May feed', ref, 'downstream', loose('downstream')),
      roles && element('p', 'muted', `Read in: ${roles}`),
      literal && element('p', 'literal', literal),
      ...(isOpen ? stepFacts(column, steps, this.commands.reveal) : []),
    );
  }

  private button(text: string, target: Target): HTMLElement {
    return link(text, () => this.commands.press(target), targetKey(target));
  }
}

function named(
  { graph }: Scene,
  label: string,
  near: GraphFocus,
  direction: Direction,
  others: readonly GraphFocus[],
): Child {
  if (others.length === 0) return undefined;
  const names = others.map((other) => graph.nameOf(other));
  const origins = others.slice(0, MAX_NAMED).flatMap((other) => {
    const found = graph.originsToward(near, direction, other);
    return found ? element('p', 'muted origin', `${graph.nameOf(other)}: ${describeOrigins(found).join('; ')}`) : [];
  });
  return element('div', '', element('p', 'muted', `${label}: ${listOf(names, MAX_NAMED)}`), ...origins);
}
