// The parser is ours. Nunjucks and @huggingface/jinja throw on a half-typed tag and give no end offsets, and the only
// tolerant grammar comes inside an editor component.
import type { Span } from '../../../model/span';

/** A run of template text, an `{{ output }}` or a `{% statement %}`. */
export interface Tag extends Span {
  readonly kind: 'text' | 'output' | 'statement';
  /** Without the delimiters. */
  readonly inner: Span;
  readonly closed: boolean;
}

/** Cuts a template up. Comments and the white space that a `-` removes are left out, and `raw` blocks are text. */
export function splitTags(text: string): Tag[] {
  const tags: Tag[] = [];
  let position = 0;
  let trimsStart = false;
  const addText = (to: number, trimsEnd: boolean): void => {
    const written = text.slice(position, to);
    const start = trimsStart ? to - written.trimStart().length : position;
    const end = trimsEnd ? position + written.trimEnd().length : to;
    if (start < end) tags.push({ kind: 'text', start, end, inner: { start, end }, closed: true });
  };
  for (;;) {
    const open = search(/\{([{%#])([-+]?)/g, text, position);
    addText(open?.index ?? text.length, open?.[2] === '-');
    if (!open) return tags;
    const start = open.index + open[0].length;
    const close = open[1] === '#' ? search(/-?#\}/g, text, start) : findClose(text, start, open[1] === '{');
    const inner = { start, end: close?.index ?? unclosedEnd(text, start) };
    position = inner.end + (close?.[0].length ?? 0);
    trimsStart = close?.[0].startsWith('-') ?? false;
    if (open[1] === '#' && !close)
      return [...tags, { kind: 'statement', start: open.index, end: text.length, inner, closed: false }];
    if (open[1] === '%' && text.slice(inner.start, inner.end).trim() === 'raw') {
      const last = search(/\{%([-+]?)\s*endraw\s*([-+]?)%\}/g, text, position);
      addText(last?.index ?? text.length, last?.[1] === '-');
      position = last ? last.index + last[0].length : text.length;
      trimsStart = last?.[2] === '-';
    } else if (open[1] !== '#') {
      const kind = open[1] === '{' ? 'output' : 'statement';
      tags.push({ kind, start: open.index, end: position, inner, closed: close !== null });
    }
  }
}

function search(pattern: RegExp, text: string, from: number): RegExpExecArray | null {
  pattern.lastIndex = from;
  return pattern.exec(text);
}

/** Skips strings and dictionaries, and gives up where another tag begins. */
function findClose(text: string, from: number, isOutput: boolean): RegExpExecArray | null {
  const pattern = /['"]|\{[{%#]?|[-+]?%\}|-?\}\}?/g;
  let depth = 0;
  for (let found = search(pattern, text, from); found; found = pattern.exec(text)) {
    const [mark] = found;
    if (mark === '"' || mark === "'") pattern.lastIndex = stringEnd(text, found.index) ?? found.index + 1;
    else if (mark === '{') depth++;
    else if (mark.startsWith('{')) return null;
    else if (mark.endsWith('%}')) return isOutput ? null : found;
    else if (depth > 0) {
      depth--;
      pattern.lastIndex = found.index + mark.indexOf('}') + 1;
    } else if (isOutput && mark.endsWith('}}')) return found;
  }
  return null;
}

/** Just after the quote that closes the string at `start`. */
export function stringEnd(text: string, start: number): number | undefined {
  for (let index = start + 1; index < text.length; index++) {
    if (text[index] === '\\') index++;
    else if (text[index] === text[start]) return index + 1;
  }
  return undefined;
}

/** A half-typed tag costs the rest of its line at most. */
function unclosedEnd(text: string, from: number): number {
  return search(/[\r\n]|\{[{%#]/g, text, from)?.index ?? text.length;
}
