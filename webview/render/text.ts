/** Each kind of text on a card. */
export const TYPEFACES = {
  title: { size: 13, weight: 600 },
  body: { size: 12, weight: 400 },
  small: { size: 10.5, weight: 400 },
} as const;

export type Typeface = keyof typeof TYPEFACES;

/** No card has room for more characters than this, so the rest need no measuring. */
const MAX_CHARACTERS = 80;

/** What a cut leaves of a schema or folder name reads as noise. */
const STUB_OF_A_QUALIFIER = /^\w{0,6}[./]/;

export class TextRuler {
  private readonly context = new OffscreenCanvas(1, 1).getContext('2d');

  constructor(private readonly font: string) {}

  width(text: string, typeface: Typeface): number {
    const { size, weight } = TYPEFACES[typeface];
    if (!this.context) return text.length * size;
    this.context.font = `${weight} ${size}px ${this.font}`;
    return this.context.measureText(text).width;
  }

  /** Shortens text to `width`. Qualified names and paths differ at the end, so they keep that. */
  shorten(text: string, typeface: Typeface, width: number, keep: 'start' | 'end'): string {
    if (this.width(text, typeface) <= width) return text;
    const characters = Array.from(text);
    for (let length = Math.min(characters.length - 1, MAX_CHARACTERS); length > 0; length--) {
      const short =
        keep === 'start'
          ? `${characters.slice(0, length).join('')}…`
          : `…${characters.slice(-length).join('').replace(STUB_OF_A_QUALIFIER, '')}`;
      if (this.width(short, typeface) <= width) return short;
    }
    return '…';
  }
}
