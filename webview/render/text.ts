/** Each kind of text on a card. */
export const TYPEFACES = {
  title: { size: 13, weight: 600 },
  body: { size: 12.5, weight: 400 },
  small: { size: 10.5, weight: 400 },
  strong: { size: 11.5, weight: 600 },
} as const;

export type Typeface = keyof typeof TYPEFACES;

/** No card has room for more characters than this, so the rest need no measuring. */
const MAX_CHARACTERS = 80;

export class TextRuler {
  private readonly context = new OffscreenCanvas(1, 1).getContext('2d');

  constructor(private readonly font: string) {}

  width(text: string, typeface: Typeface): number {
    const { size, weight } = TYPEFACES[typeface];
    if (!this.context) return text.length * size;
    this.context.font = `${weight} ${size}px ${this.font}`;
    return this.context.measureText(text).width;
  }

  /** Cuts from the middle: the names in one schema or table tend to differ at either end. */
  shorten(text: string, typeface: Typeface, width: number): string {
    if (text.length <= MAX_CHARACTERS && this.width(text, typeface) <= width) return text;
    const characters = Array.from(text);
    for (let length = Math.min(characters.length - 1, MAX_CHARACTERS); length > 1; length--) {
      const tail = Math.floor(length / 2);
      const short = `${characters.slice(0, length - tail).join('')}…${characters.slice(-tail).join('')}`;
      if (this.width(short, typeface) <= width) return short;
    }
    return '…';
  }
}
