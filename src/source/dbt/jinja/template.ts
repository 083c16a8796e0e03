import type { Span } from '../../../model/span';
import { type Expression, ExpressionParser, JinjaSyntaxError } from './expression';
import { splitTags, type Tag } from './tags';

export interface Body extends Span {
  readonly nodes: readonly Node[];
}

export interface Branch {
  /** Absent for `else`. */
  readonly test: Expression | undefined;
  readonly body: Body;
}

export interface Parameter {
  readonly name: string;
  readonly fallback: Expression | undefined;
}

type Content =
  | { readonly kind: 'text' | 'invalid' | 'unclosed' | 'break' | 'continue' }
  | { readonly kind: 'output' | 'do'; readonly value: Expression }
  | { readonly kind: 'if'; readonly branches: readonly Branch[] }
  | {
      readonly kind: 'for';
      readonly names: readonly string[];
      readonly items: Expression;
      readonly test: Expression | undefined;
      readonly body: Body;
      readonly otherwise: Body | undefined;
    }
  /** With a body, `value` reads the body's text as the variable CAPTURED. */
  | {
      readonly kind: 'set';
      readonly names: readonly string[];
      readonly member?: string;
      readonly value: Expression;
      readonly body?: Body;
    }
  | { readonly kind: 'filter'; readonly value: Expression; readonly body: Body }
  | { readonly kind: 'macro'; readonly name: string; readonly parameters: readonly Parameter[]; readonly body: Body }
  | { readonly kind: 'snapshot'; readonly name: string; readonly body: Body }
  | { readonly kind: 'unsupported'; readonly name: string; readonly body: Body };

/** The span is that of the opening tag. */
export type Node = Content & Span;
export type NodeOf<Kind extends Node['kind']> = Node & { readonly kind: Kind };

export interface Template extends Body {
  readonly text: string;
}

export const CAPTURED = '<body>';
const CAPTURED_TEXT: Expression = { kind: 'name', name: CAPTURED };
const UNREADABLE: Expression = { kind: 'name', name: 'unreadable' };
const UNSUPPORTED_BLOCKS = ['call', 'with', 'block', 'test', 'materialization', 'docs'];

/** A tag that does not parse becomes an `invalid` node. A block with no end runs on, after an `unclosed` node. */
export function parseTemplate(text: string): Template {
  return { text, start: 0, end: text.length, nodes: new TemplateParser(text).all() };
}

class TemplateParser {
  private readonly tags: readonly Tag[];
  private index = 0;
  /** The block that was read last has no closing tag. */
  private isUnclosed = false;

  constructor(private readonly text: string) {
    this.tags = splitTags(text);
  }

  all(): readonly Node[] {
    return this.body([]).nodes;
  }

  private keyword(): string {
    const tag = this.tags[this.index];
    return tag?.kind === 'statement' ? new ExpressionParser(this.text, tag.inner).token : '';
  }

  private body(stops: readonly string[]): Body {
    const start = this.tags[this.index - 1]?.end ?? 0;
    const nodes: Node[] = [];
    for (let tag = this.tags[this.index]; tag && !stops.includes(this.keyword()); tag = this.tags[this.index]) {
      this.index++;
      const content = this.content(tag);
      if (this.isUnclosed) nodes.push({ kind: 'unclosed', start: tag.start, end: tag.end });
      this.isUnclosed = false;
      nodes.push({ ...content, start: tag.start, end: tag.end });
    }
    return { nodes, start, end: this.tags[this.index]?.start ?? this.text.length };
  }

  private take(keyword: string): boolean {
    if (this.keyword() !== keyword) return false;
    this.index++;
    return true;
  }

  /** The rest of a block, whose opening tag must be at its end. */
  private block(parser: ExpressionParser | undefined, keyword: string): Body {
    parser?.expect('');
    const body = this.body([`end${keyword}`]);
    this.isUnclosed = !this.take(`end${keyword}`);
    return body;
  }

  private content(tag: Tag): Content {
    if (tag.kind === 'text') return { kind: 'text' };
    if (!tag.closed) return { kind: 'invalid' };
    const parser = new ExpressionParser(this.text, tag.inner);
    return attempt<Content>(
      () => (tag.kind === 'output' ? { kind: 'output', value: whole(parser) } : this.statement(parser)),
      { kind: 'invalid' },
    );
  }

  private statement(parser: ExpressionParser): Content {
    const keyword = parser.name();
    switch (keyword) {
      case 'if':
        return this.conditional(parser);
      case 'for':
        return this.loop(parser);
      case 'set':
        return this.assignment(parser);
      case 'do':
        return { kind: 'do', value: whole(parser) };
      case 'break':
      case 'continue':
        return { kind: keyword };
      case 'filter':
        return {
          kind: 'filter',
          value: parser.filters({ kind: 'filter', name: parser.name(), of: CAPTURED_TEXT, args: [] }),
          body: this.block(parser, keyword),
        };
      case 'snapshot':
        return { kind: 'snapshot', name: parser.name(), body: this.block(parser, keyword) };
      case 'macro': {
        const name = parser.name();
        parser.expect('(');
        const parameters = parser.list(')', () => ({
          name: parser.name(),
          fallback: parser.take('=') ? parser.expression() : undefined,
        }));
        return { kind: 'macro', name, parameters, body: this.block(parser, keyword) };
      }
      default:
        if (!UNSUPPORTED_BLOCKS.includes(keyword)) return { kind: 'invalid' };
        return { kind: 'unsupported', name: keyword, body: this.block(undefined, keyword) };
    }
  }

  private conditional(first: ExpressionParser): Content {
    const branches: Branch[] = [];
    for (let parser = first; ;) {
      branches.push({ test: attempt(() => whole(parser), UNREADABLE), body: this.body(['elif', 'else', 'endif']) });
      const tag = this.tags[this.index];
      if (!tag || !this.take('elif')) break;
      parser = new ExpressionParser(this.text, tag.inner);
      parser.next();
    }
    if (this.take('else')) branches.push({ test: undefined, body: this.body(['endif']) });
    this.isUnclosed = !this.take('endif');
    return { kind: 'if', branches };
  }

  private loop(parser: ExpressionParser): Content {
    const names = targets(parser);
    parser.expect('in');
    const items = attempt(() => parser.or(), UNREADABLE);
    const test = parser.take('if') ? parser.expression() : undefined;
    const body = this.body(['else', 'endfor']);
    const otherwise = this.take('else') ? this.body(['endfor']) : undefined;
    this.isUnclosed = !this.take('endfor');
    return { kind: 'for', names, items: parser.token === '' ? items : UNREADABLE, test, body, otherwise };
  }

  private assignment(parser: ExpressionParser): Content {
    const names = targets(parser);
    const member = parser.take('.') ? parser.name() : undefined;
    if (parser.take('=')) return { kind: 'set', names, member, value: attempt(() => whole(parser), UNREADABLE) };
    return { kind: 'set', names, member, value: parser.filters(CAPTURED_TEXT), body: this.block(parser, 'set') };
  }
}

function targets(parser: ExpressionParser): string[] {
  if (parser.take('(')) return parser.list(')', () => parser.name());
  const names = [parser.name()];
  while (parser.take(',')) names.push(parser.name());
  return names;
}

function whole(parser: ExpressionParser): Expression {
  const value = parser.tuple();
  parser.take(':');
  parser.expect('');
  return value;
}

function attempt<T>(parse: () => T, fallback: T): T {
  try {
    return parse();
  } catch (error) {
    if (error instanceof JinjaSyntaxError) return fallback;
    throw error;
  }
}
