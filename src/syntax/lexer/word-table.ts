/** The numbers in one entry: where the word's code units are in the pool, how many they are, and its lexeme. */
const ENTRY = 3;

export const UNKNOWN_WORD = 0;

/** Finds a lexeme's number by the code units of its word, without making a string. Open addressing. */
export class WordTable {
  private entries = new Int32Array(ENTRY * 8192);
  private mask = 8191;
  private count = 0;
  private pool = new Uint16Array(1 << 16);
  private poolLength = 0;

  /** `hash` is `hashOf` the range, which the lexer works out as it reads the word. */
  find(codes: Uint16Array, start: number, end: number, hash: number): number {
    const { entries, pool, mask } = this;
    for (let slot = hash & mask; ; slot = (slot + 1) & mask) {
      const entry = slot * ENTRY;
      const length = entries[entry + 1];
      if (length === 0) return UNKNOWN_WORD;
      if (length !== end - start) continue;
      let at = start;
      for (let inPool = entries[entry] ?? 0; at < end && codes[at] === pool[inPool]; inPool++) at++;
      if (at === end) return entries[entry + 2] ?? UNKNOWN_WORD;
    }
  }

  add(word: Uint16Array, id: number): void {
    const offset = this.poolLength;
    this.poolLength += word.length;
    if (this.poolLength > this.pool.length) {
      const pool = new Uint16Array(this.poolLength * 2);
      pool.set(this.pool);
      this.pool = pool;
    }
    this.pool.set(word, offset);
    this.place(offset, word.length, id);
    if (++this.count * 2 > this.mask) this.grow();
  }

  /** How many code units it holds. */
  size(): number {
    return this.poolLength;
  }

  private place(offset: number, length: number, id: number): void {
    const { entries, mask } = this;
    let slot = hashOf(this.pool, offset, offset + length) & mask;
    while (entries[slot * ENTRY + 1] !== 0) slot = (slot + 1) & mask;
    entries[slot * ENTRY] = offset;
    entries[slot * ENTRY + 1] = length;
    entries[slot * ENTRY + 2] = id;
  }

  private grow(): void {
    const old = this.entries;
    this.entries = new Int32Array(old.length * 4);
    this.mask = this.entries.length / ENTRY - 1;
    for (let entry = 0; entry < old.length; entry += ENTRY) {
      const length = old[entry + 1] ?? 0;
      if (length > 0) this.place(old[entry] ?? 0, length, old[entry + 2] ?? 0);
    }
  }
}

/** A polynomial hash whose every step stays a small integer, so that even the interpreter allocates nothing for it. */
export const HASH_FACTOR = 109;
export const HASH_MASK = 0x7fffff;

export function hashOf(codes: Uint16Array, start: number, end: number): number {
  let hash = 0;
  for (let at = start; at < end; at++) hash = (hash * HASH_FACTOR + (codes[at] ?? 0)) & HASH_MASK;
  return hash;
}
