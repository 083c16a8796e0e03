import { getOrAdd, uniqueBy } from '../../model/collections';
import type { Column } from '../../model/column';
import type { StarReference } from '../../model/lineage';
import { compareLocations, placeLabel, locate, type Location, type Place, type TextEdit } from '../../model/location';
import type { NamePart } from '../../model/table-name';
import { UserError } from '../../model/user-error';
import type { Dialect } from '../../syntax/dialects';
import type { ListedStar } from './stars';

export function refuse(reason: string, place?: Place): never {
  throw new UserError(`Cannot rename: ${reason}${place ? ` (${placeLabel(locate(place))})` : ''}.`);
}

/** The edits of one rename. A place that several statements lead to is edited once. */
export class Edits {
  readonly listedStars = new Set<StarReference>();
  private readonly byPlace = new Map<string, { readonly place: Place; newText: string }>();

  constructor(
    private readonly dialectAt: (place: Place) => Dialect,
    private readonly oldKey: string,
    private readonly newName: NamePart,
  ) {}

  /** The new name, as the file at a place must write it. */
  newTextAt(place: Place): string {
    return this.dialectAt(place).quote(this.newName.text, this.newName.key);
  }

  /** Replaces the old name, which is the last word at the place. */
  replace(place: Place): void {
    const whole = lastWord(place);
    const word = lastPartOfPath(whole, this.oldKey) ?? whole;
    const text = word.source.sql.slice(word.start, word.end).replace(/^[`"]|[`"]$/g, '');
    if (this.dialectAt(place).fold(text, word.end - word.start > text.length) !== this.oldKey)
      refuse('the name is built from other text', place);
    if (!word.source.isVerbatim(word)) refuse('the name is built from other text', place);
    const entry = this.entry(word);
    const newText = word === whole ? this.newTextAt(place) : this.newName.text;
    if (!entry.newText.startsWith(newText)) entry.newText = newText + entry.newText;
  }

  /** Gives the projection that ends at the place an alias. */
  alias({ source, end }: Place, text: string): void {
    const joined = [...this.byPlace.values()].find(({ place }) => place.source === source && place.end === end);
    const entry = joined ?? this.entry({ source, start: end, end });
    if (!entry.newText.endsWith(` AS ${text}`)) entry.newText += ` AS ${text}`;
  }

  /** Writes a star out. `isRenamed` picks the column that needs its old name as an alias. */
  list({ star, place, qualifier }: ListedStar, isRenamed: (column: Column) => boolean): void {
    if (!place.source.isVerbatim(place))
      refuse('code passes it on without naming it, and leaves no place to keep its old name', place);
    const items = star.columns.map((column) => {
      const name = this.dialectAt(place).quote(column.name, column.key);
      return qualifier + (isRenamed(column) ? `${this.newTextAt(place)} AS ${name}` : name);
    });
    this.entry(place).newText = items.join(', ');
    this.listedStars.add(star);
  }

  private entry(place: Place): { readonly place: Place; newText: string } {
    if (!place.source.isVerbatim({ start: place.end - 1, end: place.end }))
      refuse('the name is in SQL that is built from other text', place);
    return getOrAdd(this.byPlace, `${place.source.path}:${place.start}`, () => ({ place, newText: '' }));
  }

  all(): TextEdit[] {
    // A loop in a template puts one piece of a file in several places.
    return uniqueBy([...this.byPlace.values()], ({ place }) => JSON.stringify(locate(place)))
      .map(({ place, newText }) => ({ ...(place.start === place.end ? after(place) : locate(place)), newText }))
      .sort(compareLocations);
  }
}

/** The point after the character before an offset. What follows that offset in the SQL may lie elsewhere in the file. */
function after({ source, end }: Place): Location {
  const { file, range, cell } = source.locate({ start: end - 1, end });
  const point = { file, range: { start: range.end, end: range.end } };
  return cell
    ? { ...point, cell: { index: cell.index, range: { start: cell.range.end, end: cell.range.end } } }
    : point;
}

/** `c` in `a.b.c`, quotes included, and in `IDENTIFIER('a.b.c')`. */
export function lastWord(place: Place): Place {
  const { source, start, end } = place;
  const match = /(`(?:[^`]|``)+`|"[^".]+"(?!\s*\))|[\p{L}\p{N}_$]+)(?:['"]\s*\)?)?$/u.exec(
    source.sql.slice(start, end),
  );
  return match?.[1] ? { source, start: start + match.index, end: start + match.index + match[1].length } : place;
}

/** `c` in BigQuery's `` `a.b.c` ``, where one pair of backticks holds a whole path. */
export function lastPartOfPath({ source, start, end }: Place, key: string): Place | undefined {
  const isPath = source.sql.slice(start, end).toLowerCase().endsWith(`.${key}\``);
  return isPath ? { source, start: end - 1 - key.length, end: end - 1 } : undefined;
}
