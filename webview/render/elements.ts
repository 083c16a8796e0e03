import type { ElementDefinition } from 'cytoscape';
import type { Location } from '../../src/model/location';
import type { ViewColumn } from '../../src/model/graph-view';
import type { Arrangement } from '../layout/arrange';
import { centre, rowBox, type Box } from '../layout/geometry';
import { relativeControls, type Route } from '../layout/route';
import type { Card, Row } from '../state/card';
import type { Link, LinkEnd } from '../state/links';
import type { Selection } from '../state/panel-state';
import type { Scene } from '../state/scene';
import { counted, describeNode, EXPRESSION_MARK, GAP_MARK, LITERAL_MARK } from '../state/wording';
import type { TextRuler, Typeface } from './text';

/** What a header or a row stands for, kept in its `data('target')`. */
export interface Target {
  readonly selection: Selection;
  readonly folds: boolean;
  readonly tooltip: string;
  readonly location: Location | undefined;
}

type ClassName = string | false | null | undefined;

const PADDING = 12;
const HEADER_INSET = 4;
const TEXT_GAP = 6;

export function elementsOf(scene: Scene, arrangement: Arrangement<Card, Link>, ruler: TextRuler): ElementDefinition[] {
  return [
    ...arrangement.cards.flatMap(({ card, box }) => new CardDrawing(scene, card, box, ruler).elements),
    ...arrangement.links.map(({ link, route }) => edge(scene, link, route)),
  ];
}

/** A cytoscape node has one label, so a card is a frame, a node for each row, and a node for each piece of text. */
class CardDrawing {
  readonly elements: ElementDefinition[] = [];

  constructor(
    private readonly scene: Scene,
    private readonly card: Card,
    private readonly box: Box,
    private readonly ruler: TextRuler,
  ) {
    const { id, node, rows } = card;
    const selected = scene.selected?.node === node && !scene.selected.path;
    this.shape(box, ['card', node.layer, id === scene.focus && 'focus', selected && 'selected'], {
      id: JSON.stringify([id]),
      name: node.name,
      kind: node.kind,
    });
    this.header();
    rows.forEach((row, index) => this.row(row, index));
  }

  private header(): void {
    const { node } = this.card;
    const box = rowBox(this.box, 'header');
    const band = {
      x: box.x + HEADER_INSET,
      y: box.y + HEADER_INSET,
      width: box.width - 2 * HEADER_INSET,
      height: box.height - 2 * HEADER_INSET,
    };
    this.shape(band, ['band', node.layer], { kind: node.kind });
    this.hitArea('header', ['header'], this.tableTarget());
    const { y } = centre(box);
    this.leading(node.name, 'title', y - 8, 0, [], 'end');
    const gaps = node.gaps > 0 ? `${GAP_MARK} ${counted(node.gaps, 'gap')}` : '';
    this.leading(describeNode(node), 'small', y + 10, this.trailing(gaps, 'small', y + 10, 0, ['gap']), []);
  }

  private row(row: Row, index: number): void {
    const { y } = centre(rowBox(this.box, index));
    switch (row.type) {
      case 'column': {
        this.column(row.column, index, y);
        return;
      }
      case 'fold': {
        const text = row.hidden > 0 ? counted(row.hidden, 'more column') : 'Fewer columns';
        const tooltip = row.hidden > 0 ? 'Show all columns' : 'Show only the columns that matter here';
        this.hitArea(index, ['row', 'fold'], { ...this.tableTarget(), folds: true, tooltip, location: undefined });
        this.leading(text, 'small', y, 0, ['action']);
        return;
      }
      case 'incomplete': {
        const text = this.card.node.columns.length > 0 ? 'May have other columns' : 'Columns unknown';
        this.hitArea(index, ['row'], this.tableTarget());
        this.leading(text, 'small', y, 0, ['muted']);
        return;
      }
      case 'hidden neighbours': {
        this.hitArea(index, ['row'], { ...this.tableTarget(), tooltip: 'List the neighbours that are not drawn' });
        const taken = this.trailing(row.downstream > 0 ? `${row.downstream} hidden →` : '', 'small', y, 0, ['action']);
        if (row.upstream > 0) this.leading(`← ${row.upstream} hidden`, 'small', y, taken, ['action']);
      }
    }
  }

  private column(column: ViewColumn, index: number, y: number): void {
    const path = this.scene.selected?.path;
    const onPath = path?.includes(column);
    const faded = path && !onPath && 'faded';
    this.hitArea(index, ['row', 'column', onPath && 'on-path', path?.start.column === column && 'selected'], {
      selection: { node: this.card.id, column: column.id },
      folds: false,
      tooltip: column.type ? `${column.name}: ${column.type}` : column.name,
      location: column.location ?? this.card.node.location,
    });
    let taken = this.trailing(column.steps.length > 0 ? EXPRESSION_MARK : '', 'body', y, 0, ['muted', faded]);
    taken = this.trailing(column.literals.length > 0 ? LITERAL_MARK : '', 'body', y, taken, ['literal']);
    this.leading(column.name, 'body', y, taken, [faded]);
  }

  private tableTarget(): Target {
    const { id, name, location } = this.card.node;
    return { selection: { node: id }, folds: false, tooltip: name, location };
  }

  private hitArea(row: LinkEnd['row'], classes: ClassName[], target: Target): void {
    this.shape(rowBox(this.box, row), classes, { id: endId({ card: this.card.id, row }), target });
  }

  /** Text from the left edge, shortened to leave `taken` free on the right. */
  private leading(
    text: string,
    typeface: Typeface,
    y: number,
    taken: number,
    classes: ClassName[],
    keep: 'start' | 'end' = 'start',
  ): void {
    const short = this.ruler.shorten(text, typeface, this.box.width - 2 * PADDING - taken, keep);
    this.text(short, this.box.x + PADDING, y, ['leading', typeface, ...classes]);
  }

  /** Text against the right edge, before the `taken` width. Returns the width that is taken then. */
  private trailing(text: string, typeface: Typeface, y: number, taken: number, classes: ClassName[]): number {
    if (text === '') return taken;
    this.text(text, this.box.x + this.box.width - PADDING - taken, y, ['trailing', typeface, ...classes]);
    return taken + this.ruler.width(text, typeface) + TEXT_GAP;
  }

  private text(text: string, x: number, y: number, classes: ClassName[]): void {
    this.shape({ x, y, width: 1, height: 1 }, ['text', ...classes], { text });
  }

  private shape(box: Box, classes: ClassName[], data: Record<string, unknown>): void {
    const { width, height } = box;
    this.elements.push({
      group: 'nodes',
      data: { id: JSON.stringify([this.card.id, 'part', this.elements.length]), width, height, ...data },
      position: centre(box),
      classes: classList(classes),
      // Dragging a card pans the picture: moved alone, it would leave its routes behind.
      pannable: true,
    });
  }
}

function edge(scene: Scene, link: Link, route: Route): ElementDefinition {
  const course = link.from.card === link.to.card ? 'loop' : route.end.x < route.start.x && 'backward';
  const emphasis = link.onPath ? 'on-path' : scene.selected?.path && 'faded';
  return {
    group: 'edges',
    data: { source: endId(link.from), target: endId(link.to), ...relativeControls(route) },
    classes: classList([link.kind, course, emphasis]),
  };
}

function endId({ card, row }: LinkEnd): string {
  return JSON.stringify([card, row]);
}

function classList(classes: readonly ClassName[]): string {
  return classes.filter(Boolean).join(' ');
}
