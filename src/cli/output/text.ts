import { fileAndLine, type Location } from '../../model/location';
import { describeOrigins, type EdgeOrigin } from '../../model/origins';
import { printable } from '../../model/printable';
import type { GapReport, LiteralReport } from '../../service';
import { style } from './style';
import { writeLines } from './write';

/** Prints an answer for a person to read. It ends with what could not be seen. */
export function printReport(lines: Iterable<string>, gaps: readonly GapReport[], basis: string): Promise<void> {
  function* withEnding(): Generator<string> {
    yield* lines;
    yield '';
    for (const { location, kind, message } of gaps) yield lineAt(location, style.plain(`${kind} gap: ${message}`));
    yield style.plain(basis);
  }
  return writeLines(process.stdout, withEnding());
}

/** Prints lines for grep. What could not be seen goes to standard error, so that it stays in view and out of the pipe. */
export async function printList(lines: Iterable<string>, summary: string, basis: string): Promise<void> {
  await writeLines(process.stdout, lines);
  await writeLines(process.stderr, [printable(`${summary} ${basis}`)]);
}

/** `file:line:column: text`, which terminals and editors turn into a link. */
export function lineAt(location: Location, styledText: string): string {
  const start = `${fileAndLine(location)}:${location.range.start.character + 1}:${cellRemark(location)}`;
  return `${style.quiet(start)} ${styledText}`;
}

/** `(first, second)` in a quiet colour, or nothing if every remark is absent. */
export function remarks(...candidates: readonly (string | false | null | undefined)[]): string {
  const present = candidates.filter(Boolean);
  return present.length > 0 ? ` ${style.quiet(`(${present.join(', ')})`)}` : '';
}

/** `[in the code; manual]`, or nothing for an edge of the code alone. */
export function originsNote(origins: readonly EdgeOrigin[] | undefined): string {
  const text = describeOrigins(origins);
  return text === undefined ? '' : `  ${style.quiet(`[${text}]`)}`;
}

export function literalLine({ location, table, column, text, kind, acknowledged, reason }: LiteralReport): string {
  const acknowledgement = acknowledged && (reason ? `acknowledged: ${reason}` : 'acknowledged');
  return lineAt(
    location,
    `${style.name(`${table}.${column}`)} = ${style.literal(text)}${remarks(kind, acknowledgement)}`,
  );
}

export function place(location: Location | undefined): string {
  return location ? `  ${style.quiet(lineAndCell(location))}` : '';
}

export function lineAndCell(location: Location): string {
  return fileAndLine(location) + cellRemark(location);
}

function cellRemark({ cell }: Location): string {
  return cell ? ` (cell ${cell.index + 1})` : '';
}
