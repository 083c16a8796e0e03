import type { Location } from '../../model/location';
import { printableJson } from '../../model/printable';
import type { GapReport, LiteralReport } from '../../service';
import { writeLines } from './write';

const FORMAT_VERSION = 1;

type Fields = Readonly<Record<string, string | Iterable<object>>>;

/** Prints one JSON document that ends with what could not be seen. Lists are streamed, one item a line. */
export function printJson(fields: Fields, gaps: readonly GapReport[], basis: string): Promise<void> {
  return writeLines(process.stdout, jsonLines({ ...fields, gaps: gaps.map(withFlatPlace), basis }));
}

interface JsonPlace {
  readonly file: string | null;
  readonly line: number | null;
  /** Counted from 1. `column` means a table's column everywhere in the output. */
  readonly columnNumber: number | null;
  /** In a Jupyter notebook, counted from 1. The line is still that of its JSON. */
  readonly cell?: number;
}

export function withFlatPlace<Item extends { readonly location: Location | undefined }>({
  location,
  ...rest
}: Item): Omit<Item, 'location'> & JsonPlace {
  if (!location) return { ...rest, file: null, line: null, columnNumber: null };
  const { line, character } = location.range.start;
  const cell = location.cell && location.cell.index + 1;
  return { ...rest, file: location.file, line: line + 1, columnNumber: character + 1, cell };
}

function* jsonLines(fields: Fields): Generator<string> {
  // A line is held back until the next one shows whether it needs a comma.
  let held = `{\n  "version": ${FORMAT_VERSION}`;
  for (const [key, value] of Object.entries(fields)) {
    yield `${held},`;
    if (typeof value === 'string') {
      held = `  "${key}": ${printableJson(value)}`;
      continue;
    }
    held = `  "${key}": [`;
    let isEmpty = true;
    for (const item of value) {
      yield isEmpty ? held : `${held},`;
      held = `    ${printableJson(item)}`;
      isEmpty = false;
    }
    held += isEmpty ? ']' : '\n  ]';
  }
  yield `${held}\n}`;
}

export function literalJson(literal: LiteralReport): object {
  return withFlatPlace({ ...literal, reason: literal.reason ?? null });
}
