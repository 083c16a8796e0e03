/** Windows takes `aux.calendar.png` for its device `aux`. */
const DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)\./i;

/** A name that every system accepts, from text that may hold a table's. */
export function safeFileName(text: string): string {
  return text.replace(/[^\p{L}\p{N}._-]+/gu, '_').replace(DEVICE, '$1_');
}
