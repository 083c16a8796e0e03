import { isUtf8 } from 'node:buffer';

const SAMPLE_SIZE = 4096;

/** A file's text without its byte order mark, or undefined if the bytes are not text. */
export function decode(bytes: Buffer): string | undefined {
  const hasZeros = bytes.includes(0);
  if (!hasZeros && isUtf8(bytes)) return bytes.toString('utf8', hasUtf8Mark(bytes) ? 3 : 0);

  // As a stream, because some Node releases otherwise take Windows-1252 for Latin-1 and lose € and curly quotes.
  const decoder = new TextDecoder(guessEncoding(bytes));
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  return looksBinary(text) ? undefined : text;
}

function hasUtf8Mark(bytes: Buffer): boolean {
  return bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
}

/** Of bytes that are not plain UTF-8. */
export function guessEncoding(bytes: Buffer): string {
  if (hasUtf8Mark(bytes)) return 'utf-8';
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';

  // SQL is mostly ASCII, so in UTF-16 without a mark most characters have a zero on the same side.
  const sample = bytes.subarray(0, SAMPLE_SIZE);
  const mostlyZeroAt = (side: number): boolean =>
    sample.filter((byte, index) => byte === 0 && index % 2 === side).length > sample.length / 4;
  if (mostlyZeroAt(1)) return 'utf-16le';
  if (mostlyZeroAt(0)) return 'utf-16be';
  return 'windows-1252';
}

/** About one byte in eight of compressed or random data is a control character. Text has next to none. */
function looksBinary(text: string): boolean {
  if (text.includes('\0')) return true;
  const sample = text.slice(0, SAMPLE_SIZE);
  const controls = sample.match(/[^\P{Cc}\s]/gu)?.length ?? 0;
  return controls > sample.length / 20;
}
