import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { MappedText } from './mapped-text';
import type { SqlWriter } from './sql-writer';

export type JsonNode = Node;

/** Reads what it can. The first fault becomes a gap, since what follows it may be lost. */
export function readJson(file: MappedText, what: string, out: SqlWriter): JsonNode | undefined {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(file.text.replace(/[\u00a0\ufeff]/g, ' '), errors, {
      allowEmptyContent: true,
      allowTrailingComma: true,
    });
    const [error] = errors;
    if (error) {
      const cause = printParseErrorCode(error.error)
        .replace(/\B[A-Z]/g, ' $&')
        .toLowerCase();
      out.gap(
        file.slice(error.offset, error.offset + Math.min(error.length, 80)),
        `This ${what} is not valid JSON: ${cause}.`,
        'unreadable',
      );
    }
    return root;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    out.gap(file.slice(0, 1), `This ${what} is nested too deeply to read.`, 'limit');
    return undefined;
  }
}

export function member(node: JsonNode | undefined, name: string): JsonNode | undefined {
  return node?.type === 'object'
    ? node.children?.find((property) => property.children?.[0]?.value === name)?.children?.[1]
    : undefined;
}

export function itemsOf(node: JsonNode | undefined): readonly JsonNode[] {
  return node?.type === 'array' ? (node.children ?? []) : [];
}

export function stringOf(node: JsonNode | undefined): string | undefined {
  return node?.type === 'string' ? (node.value as string) : undefined;
}

const ESCAPES: Readonly<Record<string, string>> = { b: '\b', f: '\f', n: '\n', r: '\r', t: '\t' };

/** A string, or a list of strings joined, with its escapes applied and every character still mapped to the file. */
export function textOf(node: JsonNode | undefined, file: MappedText): MappedText {
  if (node?.type === 'array') return MappedText.join(itemsOf(node).map((item) => textOf(item, file)));
  if (node?.type !== 'string') return MappedText.EMPTY;
  const closing = node.length > 1 && file.text[node.offset + node.length - 1] === '"' ? 1 : 0;
  return file
    .slice(node.offset + 1, node.offset + node.length - closing)
    .replace(/\\(?:u([\da-f]{4})|(.))/gi, ([, hex, letter = '']) => {
      return hex === undefined ? (ESCAPES[letter] ?? letter) : String.fromCharCode(parseInt(hex, 16));
    });
}
