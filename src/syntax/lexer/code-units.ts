const MAX_IDLE_LENGTH = 1 << 20;

const encoder = new TextEncoder();
let bytes = new Uint8Array(0);
let units = new Uint16Array(0);

/**
 * The text's UTF-16 code units and a zero after them, in a buffer that the next call overwrites. Reading a typed array
 * is several times cheaper than `charCodeAt`, above all before the optimising compiler has run.
 */
export function codeUnitsOf(text: string): Uint16Array {
  const { length } = text;
  if (length >= units.length || (units.length > MAX_IDLE_LENGTH && length < MAX_IDLE_LENGTH / 2)) {
    bytes = new Uint8Array(Math.max(length + (length >> 2), 1 << 16));
    units = new Uint16Array(bytes.length);
  }
  const { read, written } = encoder.encodeInto(text, bytes);
  const isAscii = read === length && written === length;
  if (isAscii) units.set(bytes.subarray(0, length));
  else copyUnits(text);
  units[length] = 0;
  return units;
}

function copyUnits(text: string): void {
  for (let at = 0; at < text.length; at++) units[at] = text.charCodeAt(at);
}
