import type { Span } from '../../../model/span';
import { stringEnd } from './tags';

export interface Argument {
  readonly name?: string;
  readonly value: Expression;
}

export type Expression =
  | { readonly kind: 'constant'; readonly value: number | boolean | null }
  /** `start` is where the value stands in the file, if it is written without escapes. */
  | { readonly kind: 'string'; readonly value: string; readonly start?: number }
  | { readonly kind: 'name'; readonly name: string }
  | { readonly kind: 'list'; readonly items: readonly Expression[] }
  | { readonly kind: 'dict'; readonly entries: readonly (readonly [Expression, Expression])[] }
  | { readonly kind: 'member'; readonly of: Expression; readonly key: Expression }
  | { readonly kind: 'call'; readonly callee: Expression; readonly args: readonly Argument[] }
  /** Tests and slices are filters too, named `is x` and `[:]`. */
  | { readonly kind: 'filter'; readonly name: string; readonly of: Expression; readonly args: readonly Argument[] }
  | { readonly kind: 'not'; readonly of: Expression }
  | { readonly kind: 'binary'; readonly operator: string; readonly left: Expression; readonly right: Expression }
  | { readonly kind: 'if'; readonly test: Expression; readonly yes: Expression; readonly no: Expression };

export class JinjaSyntaxError extends Error {}

const TOKEN = /\s*([\p{L}_][\p{L}\p{N}_]*|\d+(?:\.\d+)?|[=!<>]=|\/\/|\*\*|\S)/uy;
const NAME = /^[\p{L}_]/u;
const NONE: Expression = { kind: 'constant', value: null };
const CONSTANTS = new Map(
  Object.entries({ true: true, True: true, false: false, False: false, none: null, None: null }),
);
const ESCAPES = new Map(Object.entries({ n: '\n', t: '\t', r: '\r', '\\': '\\', "'": "'", '"': '"' }));
const COMPARISONS = ['==', '!=', '<', '<=', '>', '>=', 'in'];
const ARITHMETIC = [['+', '-'], ['~'], ['*', '/', '//', '%'], ['**']];

/** Reads the inside of one tag. Throws JinjaSyntaxError, which costs that tag alone. */
export class ExpressionParser {
  token = '';
  private readonly text: string;
  private readonly offset: number;
  private position = 0;

  constructor(file: string, { start, end }: Span) {
    this.text = file.slice(start, end).trimEnd();
    this.offset = start;
    this.next();
  }

  next(): string {
    const { token } = this;
    TOKEN.lastIndex = this.position;
    this.token = TOKEN.exec(this.text)?.[1] ?? '';
    this.position = this.token === '' ? this.text.length : TOKEN.lastIndex;
    if (this.token === '"' || this.token === "'") {
      const start = this.position - 1;
      this.position = stringEnd(this.text, start) ?? this.position;
      this.token = this.text.slice(start, this.position);
    }
    return token;
  }

  take(token: string): boolean {
    if (this.token !== token) return false;
    this.next();
    return true;
  }

  expect(token: string): void {
    if (!this.take(token)) throw new JinjaSyntaxError();
  }

  name(): string {
    if (!NAME.test(this.token)) throw new JinjaSyntaxError();
    return this.next();
  }

  /** Items up to a closing bracket. */
  list<T>(close: string, item: () => T): T[] {
    const items: T[] = [];
    while (!this.take(close)) {
      items.push(item());
      if (this.token !== close) this.expect(',');
    }
    return items;
  }

  /** An expression, or a tuple without brackets. */
  tuple(): Expression {
    const first = this.expression();
    if (this.token !== ',') return first;
    const items = [first];
    while (this.take(',') && !['', ')'].includes(this.token)) items.push(this.expression());
    return { kind: 'list', items };
  }

  expression(): Expression {
    const yes = this.or();
    if (!this.take('if')) return yes;
    const test = this.or();
    return { kind: 'if', test, yes, no: this.take('else') ? this.expression() : { kind: 'string', value: '' } };
  }

  or(): Expression {
    return this.chain(['or'], () => this.chain(['and'], () => this.comparison()));
  }

  filters(subject: Expression): Expression {
    let of = subject;
    for (;;) {
      if (this.take('|')) of = { kind: 'filter', name: this.name(), of, args: this.take('(') ? this.args() : [] };
      else if (this.take('is')) {
        const negated = this.take('not');
        const name = `is ${this.name().toLowerCase()}`;
        const bare = /^(?:['"\d]|(?:true|false|none)$)/i.test(this.token);
        of = { kind: 'filter', name, of, args: this.take('(') ? this.args() : bare ? [{ value: this.primary() }] : [] };
        if (negated) of = { kind: 'not', of };
      } else return of;
    }
  }

  private comparison(): Expression {
    if (this.take('not')) return { kind: 'not', of: this.comparison() };
    const left = this.arithmetic(0);
    const negated = this.take('not');
    if (!negated && !COMPARISONS.includes(this.token)) return left;
    const of: Expression = { kind: 'binary', operator: this.next(), left, right: this.arithmetic(0) };
    return negated ? { kind: 'not', of } : of;
  }

  private arithmetic(level: number): Expression {
    const operators = ARITHMETIC[level];
    return operators ? this.chain(operators, () => this.arithmetic(level + 1)) : this.filters(this.signed());
  }

  private chain(operators: readonly string[], operand: () => Expression): Expression {
    let left = operand();
    while (operators.includes(this.token)) left = { kind: 'binary', operator: this.next(), left, right: operand() };
    return left;
  }

  private signed(): Expression {
    if (this.take('-'))
      return { kind: 'binary', operator: '-', left: { kind: 'constant', value: 0 }, right: this.signed() };
    let of = this.primary();
    for (;;) {
      if (this.take('.'))
        of = {
          kind: 'member',
          of,
          key: NAME.test(this.token) ? { kind: 'string', value: this.next() } : this.primary(),
        };
      else if (this.take('(')) of = { kind: 'call', callee: of, args: this.args() };
      else if (this.take('[')) of = this.subscript(of);
      else return of;
    }
  }

  private subscript(of: Expression): Expression {
    const bound = (): Expression => ([':', ']'].includes(this.token) ? NONE : this.expression());
    const key = bound();
    const bounds = [key];
    while (this.take(':')) bounds.push(bound());
    this.expect(']');
    if (bounds.length === 1) return { kind: 'member', of, key };
    return { kind: 'filter', name: '[:]', of, args: bounds.map((value) => ({ value })) };
  }

  private args(): Argument[] {
    return this.list(')', () => {
      const value = this.expression();
      return value.kind === 'name' && this.take('=') ? { name: value.name, value: this.expression() } : { value };
    });
  }

  private primary(): Expression {
    if (/^['"][^]/.test(this.token)) return this.string();
    if (/^\d/.test(this.token)) return { kind: 'constant', value: Number(this.next()) };
    if (this.take('[')) return { kind: 'list', items: this.list(']', () => this.expression()) };
    if (this.take('{')) return { kind: 'dict', entries: this.list('}', () => this.entry()) };
    if (this.take('(')) {
      const inner: Expression = this.token === ')' ? { kind: 'list', items: [] } : this.tuple();
      this.expect(')');
      return inner;
    }
    const name = this.name();
    const value = CONSTANTS.get(name);
    return value === undefined ? { kind: 'name', name } : { kind: 'constant', value };
  }

  private entry(): [Expression, Expression] {
    const key = this.expression();
    this.expect(':');
    return [key, this.expression()];
  }

  private string(): Expression {
    const start = this.offset + this.position - this.token.length + 1;
    const written = this.next().slice(1, -1);
    const value = written.replace(/\\([^])/g, (whole, letter: string) => ESCAPES.get(letter) ?? whole);
    const left: Expression = value === written ? { kind: 'string', value, start } : { kind: 'string', value };
    return /^['"][^]/.test(this.token) ? { kind: 'binary', operator: '~', left, right: this.string() } : left;
  }
}
