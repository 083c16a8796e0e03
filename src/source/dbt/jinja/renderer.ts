import type { Span } from '../../../model/span';
import type { Argument, Expression } from './expression';
import { applyFilter, callMethod, memberOf } from './filters';
import { assign, childOf, type Frame, globalName, ownerOf } from './frame';
import { applyOperator, type Likely } from './operators';
import { type Body, CAPTURED, type Node, type NodeOf, type Template } from './template';
import {
  type Callable,
  derived,
  type Dict,
  isOpen,
  isTruthy,
  itemsOf,
  LimitError,
  type Piece,
  piecesOf,
  stringOf,
  Text,
  textOf,
  Unknown,
  type Value,
} from './value';

export interface Macro {
  readonly template: Template;
  readonly node: NodeOf<'macro'>;
}

/** Part of a template that was passed over. */
export interface Omission extends Span {
  readonly reason: 'branch' | 'syntax' | 'unclosed' | 'block' | 'query';
  readonly text: string;
}

const RUNS_QUERY = /^(?:run_query|dbt_utils\.get_(?:query_results_as_dict|single_value))$/;

type Signal = 'break' | 'continue' | undefined;

class Return extends Error {
  constructor(readonly value: Value) {
    super();
  }
}

const MAX_STEPS = 1_000_000;
const CHARACTERS_PER_STEP = 100;
const MAX_MACRO_DEPTH = 40;

/** Evaluates the constant subset of Jinja. It can reach nothing but `globals`, and throws LimitError past its budget. */
export class Renderer {
  readonly omissions: Omission[] = [];
  private steps = 0;
  private depth = 0;
  private tag: Span = { start: 0, end: 0 };

  /** `globals` takes a name such as `ref` or `dbt_utils.star`. */
  constructor(
    private readonly globals: (name: string) => Value,
    private readonly likely: Likely,
  ) {}

  render(template: Template, body: Body = template): Text {
    const pieces: Piece[] = [];
    returned(() => this.run(body, { template, variables: new Map() }, pieces));
    return new Text(pieces);
  }

  /** Keeps the type of a template that is one expression, as dbt does in YAML. */
  renderValue(template: Template): Value {
    const [only, second] = template.nodes;
    if (only?.kind !== 'output' || second) return this.render(template).text;
    return returned(() => this.evaluate(only.value, { template, variables: new Map(), caller: this.tag }));
  }

  callable({ template, node }: Macro, parent?: Frame): Callable {
    return (args, named) => {
      if (this.depth >= MAX_MACRO_DEPTH) return new Unknown(`the macro ${node.name}`, args);
      const variables: Dict = new Map<string, Value>([
        ['varargs', args.slice(node.parameters.length)],
        ['kwargs', named],
      ]);
      const frame = { template, variables, parent, caller: this.tag };
      for (const [index, { name, fallback }] of node.parameters.entries()) {
        const given = index < args.length ? args[index] : named.get(name);
        variables.set(name, given === undefined && fallback ? this.evaluate(fallback, frame) : given);
      }
      this.depth++;
      const result = returned(() => this.capture(node.body, frame));
      this.depth--;
      return result;
    };
  }

  private spend(value?: Value): void {
    const size =
      value instanceof Text
        ? value.pieces.length
        : Array.isArray(value)
          ? value.length
          : value instanceof Map
            ? value.size
            : 0;
    this.steps += 1 + size / 4 + (stringOf(value)?.length ?? 0) / CHARACTERS_PER_STEP;
    if (this.steps > MAX_STEPS) throw new LimitError();
  }

  private capture(body: Body, frame: Frame): Text {
    const pieces: Piece[] = [];
    this.run(body, frame, pieces);
    return new Text(pieces);
  }

  private run(body: Body, frame: Frame, out: Piece[]): Signal {
    for (const node of body.nodes) {
      this.spend();
      this.tag = frame.caller ?? { start: node.start, end: node.end };
      const signal = this.runNode(node, frame, out);
      if (signal) return signal;
    }
    return undefined;
  }

  private runNode(node: Node, frame: Frame, out: Piece[]): Signal {
    const { tag } = this;
    switch (node.kind) {
      case 'text': {
        const text = frame.template.text.slice(node.start, node.end);
        this.spend(text);
        out.push(frame.caller ? { text } : { text, start: node.start });
        break;
      }
      case 'output':
        this.write(asParameter(node.value, this.evaluate(node.value, frame)), tag, frame, out);
        break;
      case 'do':
        this.evaluate(node.value, frame);
        break;
      case 'set':
      case 'filter': {
        const inner = node.body ? childOf(frame) : frame;
        if (node.body) inner.variables.set(CAPTURED, this.capture(node.body, inner));
        const value = this.evaluate(node.value, inner);
        if (node.kind === 'filter') this.write(value, tag, frame, out);
        else if (node.member === undefined) assign(node.names, value, frame);
        else {
          const owner = this.lookUp(node.names[0] ?? '', frame);
          if (owner instanceof Map) owner.set(node.member, value);
        }
        break;
      }
      case 'if':
        return this.runIf(node, frame, out);
      case 'for':
        this.runFor(node, frame, out);
        break;
      case 'macro':
        frame.variables.set(node.name, this.callable({ template: frame.template, node }, frame));
        break;
      case 'snapshot':
        return this.run(node.body, frame, out);
      case 'unsupported':
        this.omit('block', node.body, frame);
        break;
      case 'unclosed':
        this.omit('unclosed', node, frame);
        break;
      case 'invalid':
        if (frame.template.text.startsWith('{{', node.start)) this.write(new Unknown('this tag'), tag, frame, out);
        else this.omit('syntax', node, frame);
        break;
      default:
        return node.kind;
    }
    return undefined;
  }

  private write(value: Value, tag: Span, frame: Frame, out: Piece[]): void {
    for (const piece of piecesOf(value)) {
      this.spend(piece.text);
      // A string from another tag may be put to many uses, so an edit through this one must not reach it.
      const isElsewhere =
        piece.quoted && piece.start !== undefined && (piece.start < tag.start || piece.start >= tag.end);
      out.push(
        frame.caller ? piece : { ...piece, tag: piece.tag ?? tag, start: isElsewhere ? undefined : piece.start },
      );
    }
  }

  private omit(reason: Omission['reason'], part: Span, frame: Frame): void {
    const { start, end } = frame.caller ?? part;
    const text = frame.template.text.slice(part.start, part.end);
    this.spend(text);
    this.omissions.push({ reason, start, end, text });
  }

  private runIf({ branches }: NodeOf<'if'>, frame: Frame, out: Piece[]): Signal {
    let taken: Body | undefined;
    for (const { test, body } of branches) {
      const value = test ? this.evaluate(test, frame) : true;
      if (!taken && isTruthy(value)) taken = body;
      else if (isOpen(value) || isTruthy(value)) this.omit('branch', body, frame);
      if (!isOpen(value) && isTruthy(value)) break;
    }
    return taken && this.run(taken, frame, out);
  }

  private runFor(node: NodeOf<'for'>, frame: Frame, out: Piece[]): void {
    const { tag } = this;
    const { names, test, body } = node;
    const source = this.evaluate(node.items, frame);
    const frameFor = (item: Value): Frame => {
      const inner = childOf(frame);
      assign(names, item, inner);
      return inner;
    };
    let items = itemsOf(source);
    if (items && test) {
      const verdicts = items.map((item) => this.evaluate(test, frameFor(item)));
      items = verdicts.some(isOpen) ? undefined : items.filter((_, index) => isTruthy(verdicts[index]));
    }
    // An unknown item may stand for any number, as when another loop appended it.
    if (!items || items.some((item) => unknownItem(item))) {
      const item = derived([source, ...(items ?? [])]);
      const inner = frameFor(item);
      inner.variables.set('loop', item);
      const once = this.capture(body, inner);
      if (once.text.trim() !== '') this.write(new Unknown(`the loop over ${item.label}`, [once]), tag, frame, out);
      return;
    }
    if (items.length === 0 && node.otherwise) this.run(node.otherwise, frame, out);
    for (const [index, item] of items.entries()) {
      this.spend();
      const inner = frameFor(item);
      inner.variables.set('loop', loopVariable(items, index));
      if (this.run(body, inner, out) === 'break') break;
    }
  }

  private lookUp(name: string, frame: Frame): Value {
    const owner = ownerOf(name, frame);
    if (owner) return owner.variables.get(name);
    const value = this.globals(name);
    return value === undefined ? new Unknown(`the variable ${name}`) : value;
  }

  private evaluate(expression: Expression, frame: Frame): Value {
    const value = this.compute(expression, frame);
    this.spend(value);
    return value;
  }

  private compute(expression: Expression, frame: Frame): Value {
    const evaluate = (inner: Expression): Value => this.evaluate(inner, frame);
    switch (expression.kind) {
      case 'constant':
        return expression.value;
      case 'string':
        return frame.caller
          ? expression.value
          : new Text([{ text: expression.value, start: expression.start, quoted: true }]);
      case 'name':
        return this.lookUp(expression.name, frame);
      case 'list':
        return expression.items.map(evaluate);
      case 'dict':
        return new Map(expression.entries.map(([key, value]) => [textOf(evaluate(key)), evaluate(value)]));
      case 'member':
        return (
          this.globals(globalName(expression, frame) ?? '') ??
          memberOf(evaluate(expression.of), evaluate(expression.key))
        );
      case 'call':
        return this.call(expression.callee, ...this.argumentsOf(expression.args, frame), frame);
      case 'filter':
        return applyFilter(expression.name, evaluate(expression.of), ...this.argumentsOf(expression.args, frame));
      case 'not': {
        const value = evaluate(expression.of);
        return isOpen(value) ? derived([value], !isTruthy(value)) : !isTruthy(value);
      }
      case 'if': {
        const test = evaluate(expression.test);
        if (!isOpen(test)) return evaluate(isTruthy(test) ? expression.yes : expression.no);
        const [yes, no] = [evaluate(expression.yes), evaluate(expression.no)];
        const other = isTruthy(test) ? no : yes;
        this.omissions.push({ ...this.tag, reason: 'branch', text: textOf(other) });
        return isTruthy(test) ? yes : no;
      }
      case 'binary': {
        const { operator } = expression;
        const left = evaluate(expression.left);
        if (operator !== 'and' && operator !== 'or')
          return applyOperator(operator, left, evaluate(expression.right), this.likely);
        const settles = (value: Value): boolean => isTruthy(value) === (operator === 'or');
        if (!isOpen(left)) return settles(left) ? left : evaluate(expression.right);
        const right = evaluate(expression.right);
        if (typeof right === 'boolean' && settles(right)) return right;
        return derived([left, right], isTruthy(settles(left) ? left : right));
      }
    }
  }

  private argumentsOf(args: readonly Argument[], frame: Frame): [Value[], Dict] {
    const positional: Value[] = [];
    const named: Dict = new Map();
    for (const { name, value } of args) {
      if (name === undefined) positional.push(this.evaluate(value, frame));
      else named.set(name, this.evaluate(value, frame));
    }
    return [positional, named];
  }

  private call(callee: Expression, args: Value[], named: Dict, frame: Frame): Value {
    const name = globalName(callee, frame);
    if (name === 'return') throw new Return(args[0]);
    const inputs = [...args, ...named.values()];
    let target = this.globals(name ?? '');
    if (target === undefined && callee.kind === 'member') {
      const subject = this.evaluate(callee.of, frame);
      if (!(subject instanceof Unknown))
        return callMethod(textOf(this.evaluate(callee.key, frame)), subject, args, named);
      target = subject;
    }
    target ??= this.evaluate(callee, frame);
    if (typeof target === 'function') return target(args, named);
    if (RUNS_QUERY.test(name ?? '')) this.omissions.push({ ...this.tag, reason: 'query', text: textOf(inputs[0]) });
    return name === undefined ? derived([target, ...inputs]) : new Unknown(`the macro ${name}`, inputs);
  }
}

function loopVariable(items: readonly Value[], index: number): Dict {
  const { length } = items;
  return new Map<string, Value>()
    .set('index', index + 1)
    .set('index0', index)
    .set('revindex', length - index)
    .set('revindex0', length - index - 1)
    .set('previtem', items[index - 1])
    .set('nextitem', items[index + 1])
    .set('length', length)
    .set('first', index === 0)
    .set('last', index === length - 1);
}

/** A number has no pieces in which to remember that it came from `var`. */
function asParameter(expression: Expression, value: Value): Value {
  if (expression.kind !== 'call' || expression.callee.kind !== 'name' || expression.callee.name !== 'var') return value;
  const name = expression.args[0]?.value;
  const isScalar = typeof value === 'number' || typeof value === 'boolean';
  return isScalar && name?.kind === 'string' ? new Text([{ text: textOf(value), parameter: name.value }]) : value;
}

function unknownItem(item: Value): boolean {
  return piecesOf(item instanceof Text || item instanceof Unknown ? item : undefined).some(({ unknown }) => unknown);
}

function returned(run: () => Value): Value {
  try {
    return run();
  } catch (error) {
    if (error instanceof Return) return error.value;
    throw error;
  }
}
