// Edits to YAML's text. Printing a document anew would change the layout of the rest.
import {
  type Document,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Pair,
  parse,
  parseDocument,
  stringify,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { attempt } from './io-error';

export interface OpenYaml {
  /** With line feeds alone. */
  readonly text: string;
  readonly document: Document;
  readonly top: YAMLMap | undefined;
  readonly value: unknown;
}

export function openYaml(original: string): OpenYaml {
  const text = original.replace(/\r\n?/g, '\n');
  const document = parseDocument(text);
  return {
    text,
    document,
    top: isMap(document.contents) ? document.contents : undefined,
    value: document.toJS() ?? {},
  };
}

/** The edited text with the original's line ends, if it still parses and says what it should. */
export function closeYaml(original: string, edited: string, isRight: (value: unknown) => boolean): string | undefined {
  // Anchors can make an edit in one place show in another.
  if (!attempt(() => isRight(parse(edited, { logLevel: 'error' })))) return undefined;
  return edited.replaceAll('\n', /\r\n?|\n/.exec(original)?.[0] ?? '\n');
}

export function scalar(value: string): string {
  return /[\r\n]/.test(value) ? JSON.stringify(value) : stringify(value, { lineWidth: 0 }).trimEnd();
}

export function inline(value: object): string {
  const options = { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 } as const;
  return stringify(value, options).trimEnd();
}

export function addInFlow(text: string, collection: YAMLMap | YAMLSeq, item: string): string {
  const last: unknown = isMap(collection) ? collection.items.at(-1)?.value : collection.items.at(-1);
  const offset = last === undefined ? rangeOf(collection)[0] + 1 : rangeOf(last)[1];
  return text.slice(0, offset) + (last === undefined ? item : `, ${item}`) + text.slice(offset);
}

/** Adds an entry to the list under a top-level key, in that list's own style. `block` gives its lines at an indent. */
export function addToList(
  text: string,
  top: YAMLMap | undefined,
  name: string,
  entry: object,
  block: (indent: string) => string,
): string {
  const pair = top && pairOf(top, name);
  if (!pair) {
    if (top?.flow) return addInFlow(text, top, `${name}: [${inline(entry)}]`);
    const indent = top ? indentAt(text, rangeOf(top)[0]) : '';
    return `${text.replace(/(?<=[^\n])$/, '\n')}${indent}${name}:\n${block(`${indent}  `)}\n`;
  }
  const { key, value } = pair;
  if (isSeq(value) && !value.flow) return addLines(text, rangeOf(value)[1], block(indentAt(text, rangeOf(value)[0])));
  if (isSeq(value) && (value.items.length > 0 || top.flow)) return addInFlow(text, value, inline(entry));
  // An empty list, or nothing, follows the key.
  const [start, end] = rangeOf(value);
  const emptied = start === end ? text : text.slice(0, start).replace(/ +$/, '') + text.slice(end);
  return addLines(emptied, rangeOf(key)[1], block(`${indentAt(text, rangeOf(key)[0])}  `));
}

/** Adds lines after the one on which something ends at `end`. */
export function addLines(text: string, end: number, lines: string): string {
  const offset = endOfLine(text, end - 1);
  return `${text.slice(0, offset)}\n${lines}${text.slice(offset) || '\n'}`;
}

export function endOfLine(text: string, offset: number): number {
  const end = text.indexOf('\n', offset);
  return end < 0 ? text.length : end;
}

export function indentAt(text: string, offset: number): string {
  return ' '.repeat(text.slice(text.lastIndexOf('\n', offset) + 1, offset).replace('\ufeff', '').length);
}

export function pairOf(map: YAMLMap, name: string): Pair | undefined {
  return map.items.find(({ key }) => isScalar(key) && key.value === name);
}

export function rangeOf(node: unknown): readonly [start: number, end: number] {
  const [start = 0, end = 0] = (isNode(node) && node.range) || [];
  return [start, end];
}
