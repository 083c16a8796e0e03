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
  /** The indexes of the parentheses that are still open. */
  readonly unclosed: number[] = [];

  clear(): void {
    this.count = 0;
    this.unclosed.length = 0;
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

  markOpening(): void {
    this.partners[this.count - 1] = NO_PARTNER;
    this.unclosed.push(this.count - 1);
  }

  markClosing(): void {
    const opening = this.unclosed.pop();
    if (opening !== undefined) this.partners[opening] = this.count - 1;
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
