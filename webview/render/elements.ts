import type { ElementDefinition } from 'cytoscape';
import { groupBy } from '../../src/model/collections';
import type { Arrangement } from '../layout/arrange';
import { type Box, centre, inset, LINE_HEIGHT, rowBox } from '../layout/geometry';
import { relativeControls } from '../layout/route';
import { chipsOf, gapBox, handleBox } from '../layout/spots';
import type { Card, ColumnRow, Row } from '../state/card';
import { type Link, type LinkEnd, linkKey, wordsOf } from '../state/links';
import { headerTarget, rowTarget, targetKey } from '../state/target';
import { EXPRESSION_MARK, FED_MARK, GAP_MARK, LITERAL_MARK } from '../state/wording';
import type { TextRuler, Typeface } from './text';

type TagPlace = 'source' | 'middle' | 'target';
type ClassName = string | false | null | undefined;

const PADDING = 12;
const ICON_SIZE = 16;
const TITLE_INDENT = 35;

/** An element that can be pointed at has its target's key as its id. */
export function elementsOf({ scene, cards, links }: Arrangement, ruler: TextRuler): ElementDefinition[] {
  const drawings = new Map(
    cards.map(({ card, box }) => [card.id, new CardDrawing(card, box, card.id === scene.focus, ruler)]),
  );
  const endOf = ({ card, row }: LinkEnd): string | undefined => drawings.get(card)?.idOf(row);
  const hasPath = links.some(({ link }) => link.emphasis);
  const sharing = groupBy(
    links.flatMap(({ link }) => [`out ${endOf(link.from) ?? ''}`, `in ${endOf(link.to) ?? ''}`]),
    (end) => end,
  );
  // Lines run in bundles between cards, so a label goes at an end that its line has to itself.
  const tagPlace = ({ from, to }: Link): TagPlace =>
    from.card !== to.card && sharing.get(`in ${endOf(to) ?? ''}`)?.length === 1
      ? 'target'
      : from.card !== to.card && sharing.get(`out ${endOf(from) ?? ''}`)?.length === 1
        ? 'source'
        : 'middle';
  const edges = links.map(({ link, route }): ElementDefinition => {
    const words = wordsOf(link);
    const offset = (end: LinkEnd, x: number): string => `${x - (drawings.get(end.card)?.middle ?? 0)}px 0px`;
    return {
      group: 'edges',
      data: {
        // An edge cannot change its ends, so they are part of its identity.
        id: JSON.stringify([linkKey(link), endOf(link.from), endOf(link.to)]),
        source: endOf(link.from),
        target: endOf(link.to),
        start: offset(link.from, route.start.x),
        end: offset(link.to, route.end.x),
        tag: words.join('\n'),
        tagPlace: words.length > 0 ? tagPlace(link) : '',
        ...relativeControls(route),
      },
      classes: classList([
        link.kind,
        link.tags?.includes('stale') && 'outdated',
        link.emphasis ?? (hasPath && link.from.row === 'header' && 'faded'),
      ]),
    };
  });
  return [...[...drawings.values()].flatMap(({ elements }) => elements), ...edges];
}

/** A cytoscape node has one label, so a card is a frame, a node for each row, and a node for each further piece. */
class CardDrawing {
  readonly elements: ElementDefinition[] = [];
  readonly middle: number;

  constructor(
    private readonly card: Card,
    private readonly box: Box,
    isFocus: boolean,
    private readonly ruler: TextRuler,
  ) {
    this.middle = centre(box).x;
    if (card.type === 'node') {
      const { name, kind, layer, recordedAs } = card.node;
      this.add(
        this.part('frame'),
        box,
        ['frame card', layer, recordedAs !== undefined && 'recorded', isFocus && 'focus', card.paint],
        { name, kind },
      );
    } else {
      this.add(this.part('sheet'), { ...box, x: box.x + 4, y: box.y + 4 }, ['frame sheet']);
      this.add(this.part('frame'), box, ['frame group'], { name: card.title });
    }
    this.header();
    card.rows.forEach((row, index) => this.row(row, index));
  }

  idOf(index: number | 'header'): string {
    const row = index === 'header' ? undefined : this.card.rows[index];
    const target = row ? rowTarget(this.card, row) : headerTarget(this.card);
    return target && row?.type !== 'impact' ? targetKey(target) : this.part(`row ${index}`);
  }

  private header(): void {
    const { card } = this;
    const box = rowBox(this.box, card.rows, 'header');
    const node = card.type === 'node' ? card.node : undefined;
    this.add(this.idOf('header'), inset(box, 3), ['header', node?.layer], { kind: node?.kind });
    const icon = { x: box.x + 14, y: box.y + 8, width: ICON_SIZE, height: ICON_SIZE };
    this.add(this.part('icon'), icon, ['icon'], { icon: node?.kind ?? 'group' });

    const line = (y: number, indent: number, taken: number): Box => ({
      x: box.x + indent,
      y: box.y + y,
      width: box.width - indent - PADDING - taken,
      height: ICON_SIZE,
    });
    const gaps = node?.gaps ? gapBox(box, node.gaps) : undefined;
    this.text('title', card.title, line(8, TITLE_INDENT, -1), 'title');
    this.text('subtitle', card.subtitle, line(24, 15, gaps?.width ?? 0), 'small', 'muted');
    if (gaps)
      this.add(targetKey({ type: 'gaps', node: card.id }), gaps, ['chip gap'], {
        text: `${GAP_MARK} ${node?.gaps ?? 0}`,
      });
    for (const handle of card.handles) {
      const id = targetKey({ type: 'side', node: card.id, direction: handle.direction });
      const text = handle.opens ? `+${handle.hidden}` : '−';
      this.add(id, handleBox(box, handle), ['chip handle', handle.opens && 'opens', handle.hidesPath && 'onward'], {
        text,
      });
    }
  }

  private row(row: Row, index: number): void {
    const box = rowBox(this.box, this.card.rows, index);
    const id = this.idOf(index);
    switch (row.type) {
      case 'column':
        this.column(row, id, box);
        return;
      case 'expression':
        this.add(id, inset(box, 6, 3), ['block expression'], { text: row.lines.join('\n') });
        return;
      case 'impact': {
        this.add(id, inset(box, 4, 2), ['block impact', row.paint], { text: '' });
        const heading = { ...inset(box, PADDING, 8), height: LINE_HEIGHT };
        this.text(`impact ${index}`, row.heading, heading, 'strong', `verdict ${row.paint}`);
        row.lines.forEach((line, n) =>
          this.text(`impact ${index} ${n}`, line, { ...heading, y: heading.y + (n + 1) * LINE_HEIGHT }, 'small'),
        );
        return;
      }
      default: {
        const text = this.ruler.shorten(row.text, 'small', box.width - 2 * PADDING);
        const classes = ['row small', row.type === 'remark' ? 'muted' : 'action'];
        this.add(id, inset(box, 3, 0), classes, { text, indent: PADDING - 3 });
      }
    }
  }

  private column(row: ColumnRow, id: string, box: Box): void {
    const { column, mark, emphasis, roles, isOpen } = row;
    const onFill = mark?.pinned && 'on-fill';
    const chips = chipsOf(this.card.id, row, box);
    let end = Math.min(...chips.map(([, { x }]) => x)) - 2;
    for (const [target, area] of chips) {
      const add = (text: string, ...classes: ClassName[]): void =>
        this.add(targetKey(target), area, ['chip', ...classes, onFill], { text });
      if (target.type === 'remove') add('−', 'remove', !mark && 'latent');
      else if (target.type === 'expression') add(EXPRESSION_MARK, 'function', emphasis && 'on-path', isOpen && 'open');
      else add(column.literals.length > 0 ? LITERAL_MARK : FED_MARK, 'literal');
    }

    const indent = mark?.pinned ? PADDING + 13 : PADDING;
    if (mark?.pinned)
      this.add(this.part(`pin ${column.id}`), { x: box.x + 8, y: box.y + 4, width: 14, height: 14 }, ['icon on-fill'], {
        icon: 'pin',
      });
    // The name comes first: how it is read is also in the details.
    const spare = end - box.x - indent - this.ruler.width(column.name, 'body') - 8;
    const [firstRole = '', ...otherRoles] = roles?.split(', ') ?? [];
    const role = [roles ?? '', otherRoles.length > 0 ? `${firstRole} +${otherRoles.length}` : ''].find(
      (text) => text !== '' && this.ruler.width(text, 'small') <= spare,
    );
    if (role !== undefined) {
      const width = this.ruler.width(role, 'small') + 1;
      end -= width;
      this.text(`role ${column.id}`, role, { ...box, x: end, width }, 'small', 'muted role', onFill);
    }
    const text = this.ruler.shorten(column.name, 'body', end - box.x - indent);
    const state = mark && (mark.pinned ? 'pinned' : 'selected');
    this.add(id, inset(box, 3, 0.5), ['row column body', emphasis && `on-${emphasis}-path`, state, onFill], {
      text,
      indent: indent - 3,
    });
  }

  private text(name: string, text: string, box: Box, typeface: Typeface, ...classes: ClassName[]): void {
    const short = this.ruler.shorten(text, typeface, box.width);
    this.add(this.part(name), box, ['text', typeface, ...classes], { text: short, indent: 0 });
  }

  private part(name: string): string {
    return JSON.stringify(['part', this.card.id, name]);
  }

  private add(id: string, box: Box, classes: ClassName[], data: Record<string, unknown> = {}): void {
    const { width, height } = box;
    this.elements.push({
      group: 'nodes',
      data: { id, width, height, ...data },
      position: centre(box),
      classes: classList(classes),
    });
  }
}

function classList(classes: readonly ClassName[]): string {
  return classes.filter(Boolean).join(' ');
}
