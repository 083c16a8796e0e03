import type { Swatch } from '../state/legend';
import { ICON_STROKE, ICONS } from './icons';
import { DECLARED_DASHES, LINE_WIDTHS, LOOSE_DASHES, READ_DASHES, TAG_SIZE, tagWidth } from './stylesheet';
import type { Theme } from './theme';

export const SWATCH_HEIGHT = 16;

const DASHES: Readonly<Partial<Record<string, number[]>>> = {
  read: READ_DASHES,
  loose: LOOSE_DASHES,
  declared: DECLARED_DASHES,
};

export function widthOf(swatch: Swatch): number {
  return Math.max(18, swatch.type === 'tag' ? tagWidth(swatch.tag) : 0);
}

/** One painter for the page's legend and the export's, at the context's origin. */
export function paintSwatch(context: CanvasRenderingContext2D, swatch: Swatch, theme: Theme): void {
  const [width, height] = [widthOf(swatch), SWATCH_HEIGHT];
  context.save();
  context.beginPath();
  switch (swatch.type) {
    case 'layer':
      context.fillStyle = context.strokeStyle = theme[swatch.layer];
      context.roundRect(1.5, 2.5, width - 3, height - 5, 3);
      context.stroke();
      context.globalAlpha = 0.4;
      context.fill();
      break;
    case 'kind':
      context.translate(1, 0);
      context.strokeStyle = theme.text;
      context.lineWidth = ICON_STROKE;
      context.lineCap = context.lineJoin = 'round';
      context.stroke(new Path2D(ICONS[swatch.kind]));
      break;
    case 'recorded':
      context.strokeStyle = theme.text;
      context.setLineDash([3, 2]);
      context.roundRect(1.5, 2.5, width - 3, height - 5, 5);
      context.stroke();
      break;
    case 'tag':
      context.strokeStyle = theme.edge;
      context.roundRect(0.5, 1.5, width - 1, height - 3, 2);
      context.stroke();
      context.fillStyle = swatch.tag === 'stale' ? theme.warning : theme.text;
      context.font = `${swatch.tag === 'stale' ? 'italic ' : ''}${TAG_SIZE}px ${theme.font}`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillText(swatch.tag, width / 2, height / 2 + 0.5, width - 4);
      break;
    case 'line':
      context.strokeStyle = ['value', 'read', 'declared'].includes(swatch.line) ? theme.edge : theme.accent;
      context.lineWidth = LINE_WIDTHS[swatch.line === 'loose' ? 'traced' : swatch.line];
      context.setLineDash(DASHES[swatch.line] ?? []);
      context.moveTo(0, height / 2);
      context.lineTo(width, height / 2);
      context.stroke();
      break;
    case 'sign':
      context.fillStyle = theme[swatch.colour];
      context.font = `12px ${theme.font}`;
      context.textAlign = 'center';
      context.textBaseline = 'middle';
      context.fillText(swatch.sign, width / 2 + 2, height / 2 + 1);
  }
  context.restore();
}
