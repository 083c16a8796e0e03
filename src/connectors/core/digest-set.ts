/** A set of texts that keeps only a 53-bit digest of each, so that a million take 16 MB. */
export class DigestSet {
  private slots = new Float64Array(1024);
  private size = 0;

  has(text: string): boolean {
    return this.slots[this.slotOf(digest(text))] !== 0;
  }

  /** Whether it is new. */
  add(text: string): boolean {
    const value = digest(text);
    const slot = this.slotOf(value);
    if (this.slots[slot] !== 0) return false;
    this.slots[slot] = value;
    if (++this.size > this.slots.length * 0.7) this.grow();
    return true;
  }

  private slotOf(value: number): number {
    const mask = this.slots.length - 1;
    let slot = value & mask;
    while (this.slots[slot] !== 0 && this.slots[slot] !== value) slot = (slot + 1) & mask;
    return slot;
  }

  private grow(): void {
    const old = this.slots;
    this.slots = new Float64Array(old.length * 2);
    for (const value of old) if (value !== 0) this.slots[this.slotOf(value)] = value;
  }
}

/** Never 0, which marks an empty slot. */
function digest(text: string): number {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    low = Math.imul(low ^ unit, 0x85ebca6b);
    low ^= low >>> 15;
    high = Math.imul(high ^ unit, 0xc2b2ae35);
    high ^= high >>> 13;
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0) || 1;
}
