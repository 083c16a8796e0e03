const INITIAL_CAPACITY = 4096;
const MAX_IDLE_CAPACITY = 1 << 18;

export const NO_PARTNER = -1;

/** The tokens up to one semicolon, as parallel arrays that are used again for the next. */
export class Tokens {
  count = 0;
  /** Lexeme numbers. */
  ids = new Int32Array(INITIAL_CAPACITY);
  starts = new Int32Array(INITIAL_CAPACITY);
  ends = new Int32Array(INITIAL_CAPACITY);
  /** For an opening parenthesis, the index of the one that closes it. This is why the parser never backtracks. */
  partners = new Int32Array(INITIAL_CAPACITY);
  hasUnclosed = false;

  clear(): void {
    this.count = 0;
  }

  /** Gives back the memory that one huge statement took. */
  trim(): void {
    this.clear();
    if (this.ids.length > MAX_IDLE_CAPACITY) this.resize(INITIAL_CAPACITY);
  }

  push(id: number, start: number, end: number): void {
    const index = this.count;
    if (index === this.ids.length) this.resize(index * 2);
    this.ids[index] = id;
    this.starts[index] = start;
    this.ends[index] = end;
    this.count = index + 1;
  }

  pairParentheses(opening: number, closing: number): void {
    const { ids, partners, count } = this;
    // While a parenthesis is open, its entry links to the open one around it.
    let innermost = NO_PARTNER;
    for (let index = 0; index < count; index++) {
      const id = ids[index];
      if (id === opening) {
        partners[index] = innermost;
        innermost = index;
      } else if (id === closing && innermost !== NO_PARTNER) {
        innermost = this.settle(innermost, index);
      }
    }
    this.hasUnclosed = innermost !== NO_PARTNER;
    while (innermost !== NO_PARTNER) innermost = this.settle(innermost, NO_PARTNER);
  }

  /** Records the partner of an open parenthesis, and gives the one around it. */
  private settle(index: number, partner: number): number {
    const outer = this.partners[index] ?? NO_PARTNER;
    this.partners[index] = partner;
    return outer;
  }

  private resize(capacity: number): void {
    const resized = (old: Int32Array): Int32Array<ArrayBuffer> => {
      const array = new Int32Array(capacity);
      array.set(old.subarray(0, this.count));
      return array;
    };
    this.ids = resized(this.ids);
    this.starts = resized(this.starts);
    this.ends = resized(this.ends);
    this.partners = resized(this.partners);
  }
}
