// One line of Python as a plain tree, whose node types are those of @lezer/python.
import type { TreeCursor } from '@lezer/common';
import type { parser as PythonParser } from '@lezer/python';
import type { MappedText } from '../mapped-text';

export class Node {
  constructor(
    readonly type: string,
    readonly children: readonly Node[],
    /** The file or cell. */
    readonly code: MappedText,
    readonly start: number,
    readonly end: number,
  ) {}

  get text(): string {
    return this.code.text.slice(this.start, this.end);
  }

  get place(): MappedText {
    return this.code.slice(this.start, this.end);
  }

  /** The children between its brackets. */
  get inner(): readonly Node[] {
    return this.children.slice(1, -1);
  }

  child(type: string): Node | undefined {
    return this.children.find((child) => child.type === type);
  }
}

let parser: typeof PythonParser | undefined;

function loadParser(): typeof PythonParser {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- a workspace with no Python must not pay for it
  const library = require('@lezer/python') as { parser: typeof PythonParser };
  return library.parser.configure({ strict: true });
}

/** `text` is one statement, letter for letter where `code` has it from `offset` on. Undefined if it does not parse. */
export function parseStatement(text: string, code: MappedText, offset: number): Node | undefined {
  parser ??= loadParser();
  try {
    return convert(parser.parse(`${text}\n`).cursor(), code, offset).children[0];
  } catch {
    return undefined;
  }
}

function convert(cursor: TreeCursor, code: MappedText, offset: number): Node {
  const children: Node[] = [];
  if (cursor.firstChild()) {
    do {
      if (cursor.name !== 'Comment') children.push(convert(cursor, code, offset));
    } while (cursor.nextSibling());
    cursor.parent();
  }
  const clamp = (position: number): number => Math.min(code.text.length, offset + position);
  return new Node(cursor.name, children, code, clamp(cursor.from), clamp(cursor.to));
}

/** The runs of nodes between separators, without empty ones. */
export function splitAt(nodes: readonly Node[], separator: string): Node[][] {
  const groups: Node[][] = [[]];
  for (const node of nodes) {
    if (node.type === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups.filter((group) => group.length > 0);
}
