/** A listed value takes about 250 bytes of memory, and Node's heap holds 4 GB at most. */
const MAX_COMMAS = 12_000_000;
/** A short statement takes as much as this many values. */
const SEMICOLON_WEIGHT = 15;

export const TOO_DENSE = `The file is over the limit of ${MAX_COMMAS / 1e6} million commas, where a semicolon counts as ${SEMICOLON_WEIGHT}.`;

/** Whether the text holds more than memory could. Counting separators tells before anything is parsed. */
export function isTooDense(text: string): boolean {
  if (text.length * SEMICOLON_WEIGHT <= MAX_COMMAS) return false;
  return countOf(',', text) + countOf(';', text) * SEMICOLON_WEIGHT > MAX_COMMAS;
}

function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
