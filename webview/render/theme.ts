const COLOURS = [
  'background',
  'card',
  'border',
  'text',
  'muted',
  'edge',
  'accent',
  'warning',
  'literal',
  'bronze',
  'silver',
  'gold',
  'edited',
  'breaks',
  'changes',
  'stale',
  'possible',
  'code',
] as const;

export type Colour = (typeof COLOURS)[number];

export interface Theme extends Readonly<Record<Colour, string>> {
  readonly font: string;
  readonly codeFont: string;
  readonly highContrast: boolean;
}

/** Reads the `--lens-*` properties, which styles/colours.css derives from the editor's theme. */
export function readTheme(): Theme {
  const style = getComputedStyle(document.body);
  const value = (colour: Colour): string => style.getPropertyValue(`--lens-${colour}`);
  const pixel = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  // Cytoscape knows few colour notations and drops alpha, so the browser paints each colour for it.
  const opaque = (colour: Colour): string => {
    if (!pixel) return value(colour);
    for (const coat of [value('background'), value(colour)]) {
      pixel.fillStyle = coat;
      pixel.fillRect(0, 0, 1, 1);
    }
    return `rgb(${pixel.getImageData(0, 0, 1, 1).data.slice(0, 3).join(',')})`;
  };
  const colours = Object.fromEntries(COLOURS.map((colour) => [colour, opaque(colour)])) as Record<Colour, string>;
  return {
    ...colours,
    // Cytoscape refuses a font list with single quotes.
    font: style.fontFamily.replaceAll("'", '"'),
    codeFont: style.getPropertyValue('--lens-code-font').replaceAll("'", '"'),
    highContrast: document.body.className.includes('vscode-high-contrast'),
  };
}

/** VS Code sets a theme's colours on the root element, and its kind on the body. */
export function onThemeChange(listener: () => void): void {
  const observer = new MutationObserver(listener);
  observer.observe(document.documentElement, { attributeFilter: ['style'] });
  observer.observe(document.body, { attributeFilter: ['class'] });
}
