// One exported file as a stream of records, each with its line.
import { isUtf8 } from 'node:buffer';
import { createReadStream } from 'node:fs';
import { CsvError, type Options, parse } from 'csv-parse/sync';
import { guessEncoding } from '../../host/decode';
import { attempt } from '../../host/io-error';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';

export interface ExportedFile {
  readonly path: string;
  /** As messages name it. */
  readonly name: string;
}

/** Columns are compared by `plainName`. */
export interface Shape<Column extends string = string> {
  readonly columns: readonly Column[];
  /** A file needs one column of each group. */
  readonly required: readonly (readonly Column[])[];
  /** Groups that only a CSV file needs: JSON may leave out a key whose value is null. */
  readonly requiredInHeader?: readonly (readonly Column[])[];
}

/** `cells` are in the order of the shape's columns. */
export type ExportedRecord = { readonly line: number } & (
  { readonly cells: readonly unknown[] } | { readonly fault: string }
);

/** `Source Table Name`, `SOURCE_TABLE_NAME` and `sourceTableName` are one name. */
function plainName(name: string): string {
  return name.toLowerCase().replace(/[^a-z0-9]/g, '');
}

/** In batches. It throws a UserError if the file as a whole is not of this shape. */
export function recordsOf(file: ExportedFile, shape: Shape): AsyncGenerator<ExportedRecord[]> {
  return /\.(jsonl|ndjson|json)$/i.test(file.path) ? jsonRecords(file, shape) : csvRecords(file, shape);
}

async function* linesOf({ path }: ExportedFile): AsyncGenerator<string[]> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isPlain = true;
  let rest = '';
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    // Plain ASCII does not tell UTF-8 from Windows-1252, so the first chunk with anything else decides.
    if (isPlain && chunk.some((byte) => byte === 0 || byte > 127)) {
      isPlain = false;
      const isCutUtf8 = !chunk.includes(0) && isUtf8(chunk.subarray(0, chunk.findLastIndex((byte) => byte < 128) + 1));
      decoder = new TextDecoder(isCutUtf8 ? 'utf-8' : guessEncoding(chunk));
    }
    const text = rest + (decoder?.decode(chunk, { stream: true }) ?? chunk.toString('latin1'));
    const lines = text.split(/\r*\n|\r(?!\r*$)/);
    rest = lines.pop() ?? '';
    yield lines;
  }
  if (rest !== '') yield [rest.replace(/\r+$/, '')];
}

function missingGroup(required: Shape['required'], names: readonly string[]): readonly string[] | undefined {
  return required.find((group) => !group.some((column) => names.includes(plainName(column))));
}

function lacking(file: ExportedFile, group: readonly string[]): UserError {
  return new UserError(
    `${file.name} has no column ${listOf(group, Infinity, 'or')}. Export it again, with the platform's column names.`,
  );
}

async function* jsonRecords(file: ExportedFile, shape: Shape): AsyncGenerator<ExportedRecord[]> {
  const places = new Map(shape.columns.map((column, place) => [plainName(column), place]));
  // A writer may leave out the keys whose values are null, so only the whole file shows which columns it has.
  const placeOfKey = new Map<string, number | undefined>();
  const recordOf = (text: string, line: number): ExportedRecord => {
    if (line === 1 && text.trimStart().startsWith('['))
      throw new UserError(
        `${file.name} is one JSON array. Export it as JSON Lines, with one object a line, or as CSV.`,
      );
    const value = attempt((): unknown => JSON.parse(text));
    if (typeof value !== 'object' || value === null || Array.isArray(value))
      return { line, fault: 'it is not a whole JSON object' };
    const cells: unknown[] = [];
    for (const [key, cell] of Object.entries(value)) {
      if (!placeOfKey.has(key)) placeOfKey.set(key, places.get(plainName(key)));
      const place = placeOfKey.get(key);
      if (place !== undefined) cells[place] = cell;
    }
    return { line, cells };
  };
  let read = 0;
  for await (const lines of linesOf(file)) {
    yield lines.flatMap((text, index) => (text.trim() === '' ? [] : recordOf(text, read + index + 1)));
    read += lines.length;
  }
  const missing = placeOfKey.size > 0 && missingGroup(shape.required, [...placeOfKey.keys()].map(plainName));
  if (missing) throw lacking(file, missing);
}

interface Header {
  readonly delimiter: string;
  readonly names: readonly string[];
  /** Where each of the shape's columns is, or -1. */
  readonly places: readonly number[];
}

/** A title, or Excel's `sep=;`, may stand above the header. */
const MAX_LINES_ABOVE_HEADER = 20;
/** A quote that is still open after this many characters was never meant to be. */
const MAX_RECORD_LENGTH = 4_000_000;

async function* csvRecords(file: ExportedFile, shape: Shape): AsyncGenerator<ExportedRecord[]> {
  let header: Header | undefined;
  let hasText = false;
  const pending = { lines: [] as string[], first: 1 };
  for await (const lines of linesOf(file)) {
    pending.lines = pending.lines.concat(lines);
    for (; !header && pending.lines.length > 0 && pending.first <= MAX_LINES_ABOVE_HEADER; pending.first++) {
      const line = pending.lines.shift() ?? '';
      hasText ||= line.trim() !== '';
      header = headerOf(line, file, shape);
    }
    if (header) yield takeRecords(pending, header, false);
    else if (pending.first > MAX_LINES_ABOVE_HEADER) break;
  }
  if (header) yield takeRecords(pending, header, true);
  else if (hasText) throw lacking(file, shape.required[0] ?? shape.columns);
}

function headerOf(line: string, file: ExportedFile, shape: Shape): Header | undefined {
  const wanted = shape.columns.map(plainName);
  for (const delimiter of [',', ';', '\t', '|']) {
    const names = line.split(delimiter).map(plainName);
    if (wanted.filter((name) => names.includes(name)).length < 2) continue;
    const missing = missingGroup([...shape.required, ...(shape.requiredInHeader ?? [])], names);
    if (missing) throw lacking(file, missing);
    const twice = shape.columns.find((column) => names.filter((name) => name === plainName(column)).length > 1);
    if (twice) throw new UserError(`${file.name} has two columns called ${twice}. Remove one.`);
    while (names.at(-1) === '') names.pop();
    return { delimiter, names, places: wanted.map((name) => names.indexOf(name)) };
  }
  return undefined;
}

/** Takes the whole records off `pending`. After a broken one it starts again at the next line, so it loses no other. */
function takeRecords(pending: { lines: string[]; first: number }, header: Header, isLast: boolean): ExportedRecord[] {
  const records: ExportedRecord[] = [];
  const drop = (lines: number): void => {
    pending.lines = pending.lines.slice(lines);
    pending.first += lines;
  };
  const take = (options?: Options): CsvError | undefined => {
    let used = 0;
    const onRecord = (cells: string[], { lines }: { lines: number }): undefined => {
      const record = csvRecordOf(cells, pending.first + used, header);
      if (record) records.push(record);
      used = lines;
    };
    try {
      const { delimiter } = header;
      const text = `${pending.lines.join('\n')}\n`;
      parse(text, { delimiter, record_delimiter: '\n', relax_column_count: true, on_record: onRecord, ...options });
      return undefined;
    } catch (error) {
      if (error instanceof CsvError) return error;
      throw error;
    } finally {
      drop(Math.min(used, pending.lines.length));
    }
  };
  const mayGoOn = (error: CsvError): boolean =>
    error.code === 'CSV_QUOTE_NOT_CLOSED' && !isLast && pending.lines.join('').length < MAX_RECORD_LENGTH;

  while (pending.lines.length > 0) {
    const error = take();
    if (!error || mayGoOn(error)) break;
    // Spark's own writer puts a backslash before a quote, and a person puts a space after a comma.
    const retried = take({ escape: '\\', to: 1 }) && take({ trim: true, to: 1 });
    if (!retried) continue;
    records.push({ line: pending.first, fault: 'its quotes do not pair up' });
    drop(1);
  }
  return records;
}

function csvRecordOf(cells: readonly string[], line: number, { names, places }: Header): ExportedRecord | undefined {
  const filled = cells.findLastIndex((cell) => cell.trim() !== '') + 1;
  // Files that were joined end to end repeat their header.
  if (filled === 0 || names.every((name, place) => name === plainName(cells[place] ?? ''))) return undefined;
  // A write that was cut short would pass for a read.
  if (cells.length < names.length || filled > names.length)
    return { line, fault: `the header has ${names.length} fields, and it has ${cells.length}` };
  return { line, cells: places.map((place) => cells[place]) };
}
