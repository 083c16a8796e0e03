import type { Core } from 'cytoscape';
import type { LegendEntry } from '../state/legend';
import { paintSwatch, widthOf } from './swatch';
import type { Theme } from './theme';

/** What a reader who has only the picture needs to be told. */
interface Caption {
  readonly title: string;
  readonly notes: readonly string[];
  readonly legend: readonly LegendEntry[];
  readonly basis: string;
}

const MARGIN = 32;
const MIN_WIDTH = 720;
const LINE = 20;
const TITLE_HEIGHT = 30;
/** Browsers refuse a canvas much beyond this, on a side. */
const MAX_PIXELS = 8000;

/** The whole drawing, whatever is in the window, as base 64. */
export async function exportPng(graph: Core, theme: Theme, caption: Caption): Promise<string> {
  const { w, h } = graph.elements().boundingBox();
  const scale = Math.min(2, MAX_PIXELS / Math.max(w, h));
  const picture = await createImageBitmap(graph.png({ output: 'blob', full: true, scale, bg: theme.background }));
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d');
  if (!context) throw new Error('The browser gave no canvas to draw on.');

  const size = { width: picture.width / scale, height: picture.height / scale };
  const width = Math.max(MIN_WIDTH, size.width);
  const font = `12px ${theme.font}`;
  context.font = font;
  const notes = caption.notes.flatMap((note) => wrapped(context, note, width));
  const basis = wrapped(context, caption.basis, width);
  const legend = flowed(context, caption.legend, width);
  const pictureTop = TITLE_HEIGHT + notes.length * LINE + MARGIN / 2;
  const legendTop = pictureTop + size.height + 1.5 * MARGIN;
  const basisTop = legendTop + (legend.at(-1)?.y ?? 0) + LINE + 6;
  canvas.width = Math.ceil((width + 2 * MARGIN) * scale);
  canvas.height = Math.ceil((basisTop + basis.length * LINE + 1.75 * MARGIN) * scale);

  context.fillStyle = theme.background;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.scale(scale, scale);
  context.translate(MARGIN, MARGIN);
  context.drawImage(picture, (width - size.width) / 2, pictureTop, size.width, size.height);
  context.fillStyle = theme.border;
  context.fillRect(0, legendTop - MARGIN / 2, width, 0.5);
  context.textBaseline = 'top';
  context.fillStyle = theme.text;
  context.font = `600 18px ${theme.font}`;
  context.fillText(caption.title, 0, 0, width);
  context.font = font;
  notes.forEach((line, index) => context.fillText(line, 0, TITLE_HEIGHT + index * LINE, width));
  basis.forEach((line, index) => context.fillText(line, 0, basisTop + index * LINE, width));
  context.translate(0, legendTop);
  for (const { swatch, meaning, x, y } of legend) {
    context.save();
    context.translate(x, y);
    paintSwatch(context, swatch, theme);
    context.fillText(meaning, widthOf(swatch) + 5, 2);
    context.restore();
  }
  return canvas.toDataURL('image/png').replace(/^[^,]*,/, '');
}

function wrapped(context: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const longer = `${lines.at(-1) ?? ''} ${word}`;
    if (lines.length > 0 && context.measureText(longer).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function flowed(
  context: CanvasRenderingContext2D,
  entries: readonly LegendEntry[],
  width: number,
): (LegendEntry & { x: number; y: number })[] {
  let [x, y] = [0, 0];
  return entries.map((entry) => {
    const length = widthOf(entry.swatch) + context.measureText(entry.meaning).width + 22;
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE];
    x += length;
    return { ...entry, x: x - length, y };
  });
}
