// Works out what an expression stands for.
import { attributeOf, evaluateCall } from './calls';
import { choiceOf, outcomesOf } from './choices';
import { dictOf, itemAt } from './collections';
import { callableOf } from './functions';
import { type Node, splitAt } from './node';
import { applyOperator } from './operators';
import type { Context } from './run';
import { Scope } from './scope';
import { readSetting } from './settings';
import { literalValue } from './strings';
import { assign } from './targets';
import { derivedFrom, itemsOf, knownText, listOf, NONE, textValue, truthOf, unknown, type Value } from './values';

/** The longest loop that is followed item by item. */
const MAX_UNROLLED = 200;

export function evaluate(node: Node | undefined, context: Context): Value {
  if (!node) return NONE;
  context.run.spend();
  return context.run.outdated.current(valueOf(node, context), node.text);
}

function valueOf(node: Node, context: Context): Value {
  const { run, scope } = context;
  const { children } = node;
  const of = (child: Node | undefined): Value => evaluate(child, context);
  switch (node.type) {
    case 'VariableName':
      return scope.get(node.text) ?? run.included.get(node.text)?.(node.place) ?? unknown(node.text, 'global');
    case 'String':
    case 'FormatString':
      return literalValue(node, of, run);
    case 'ContinuedString': {
      const parts = children.map((child) => literalValue(child, of, run));
      return textValue(run.join(parts.map(({ text }) => text)), ...parts);
    }
    case 'Number':
      return /^\d{1,15}$/.test(node.text) ? { kind: 'constant', value: Number(node.text) } : unknown(node.text);
    case 'Boolean':
      return { kind: 'constant', value: node.text === 'True' };
    case 'None':
      return NONE;
    case 'ParenthesizedExpression':
    case 'AwaitExpression':
      return of(children[1]);
    case 'TupleExpression':
    case 'ArrayExpression':
    case 'SetExpression':
      return sequence(node.inner, context);
    case 'DictionaryExpression':
      return dictionary(node, context);
    case 'ComprehensionExpression':
    case 'ArrayComprehensionExpression':
    case 'SetComprehensionExpression':
    case 'DictionaryComprehensionExpression':
      return comprehension(node, node.inner, context);
    case 'CallExpression':
      return evaluateCall(node, context);
    case 'MemberExpression':
      return member(node, context);
    case 'BinaryExpression':
      return binary(node, context);
    case 'UnaryExpression':
      return unary(node, of(children[1]));
    case 'ConditionalExpression': {
      const condition = of(children[2]);
      const truth = truthOf(condition);
      if (truth !== undefined) return of(children[truth ? 0 : 4]);
      const [yes, no] = outcomesOf(condition, children[2]);
      return choiceOf(
        [
          { value: of(children[0]), when: yes },
          { value: of(children[4]), when: no },
        ],
        node.text,
      );
    }
    case 'NamedExpression': {
      const value = of(children[2]);
      assign(children.slice(0, 1), value, context);
      return value;
    }
    case 'LambdaExpression':
      return callableOf(node.place, node.child('ParamList')?.children ?? [], children.at(-1) ?? [], context);
    default:
      return derivedFrom(children.map(of), node.text);
  }
}

/** `a` or `a, b`, without brackets. */
export function evaluateList(nodes: readonly Node[], context: Context): Value {
  return nodes.length > 1 ? sequence(nodes, context) : evaluate(nodes[0], context);
}

function sequence(nodes: readonly Node[], context: Context): Value {
  const parts = splitAt(nodes, ',').map((group) => ({
    value: evaluate(group.at(-1), context),
    spread: group.length > 1,
  }));
  if (parts.some(({ value, spread }) => spread && !itemsOf(value)))
    return derivedFrom(
      parts.map(({ value }) => value),
      'items',
    );
  const items = parts.flatMap(({ value, spread }) => (spread ? (itemsOf(value) ?? []) : [value]));
  context.run.spend(items.length);
  return listOf(items);
}

function dictionary(node: Node, context: Context): Value {
  const pairs = splitAt(node.inner, ',').flatMap((group): (readonly [Value, Value])[] => {
    const key = group.length > 2 ? evaluate(group[0], context) : undefined;
    const value = evaluate(group.at(-1), context);
    return !key && value.kind === 'dict' ? [...value.entries.values()] : [[key ?? unknown('key'), value]];
  });
  return dictOf(pairs) ?? derivedFrom(pairs.flat(), node.text);
}

/** `nodes` are the element and its `for` and `if` clauses. */
export function comprehension(node: Node, nodes: readonly Node[], outer: Context): Value {
  const context = { ...outer, scope: new Scope(outer.scope), specialised: true };
  const nextClause = (from: number): number => {
    const index = nodes.findIndex(({ type }, at) => at >= from && (type === 'for' || type === 'if'));
    return index < 0 ? nodes.length : index;
  };
  const element = nodes.slice(0, nextClause(0));
  const pairs: [Value, Value][] = [];
  const doubts: Value[] = [];
  const follow = (start: number): void => {
    const end = nextClause(start + 1);
    const clause = nodes.slice(start + 1, end);
    if (start >= nodes.length) {
      pairs.push([element.length > 2 ? evaluate(element[0], context) : NONE, evaluate(element.at(-1), context)]);
    } else if (nodes[start]?.type === 'if') {
      const truth = truthOf(evaluate(clause[0], context));
      if (truth === undefined) doubts.push(NONE);
      if (truth !== false) follow(end);
    } else {
      const [targets = [], [source] = []] = splitAt(clause, 'in');
      const iterable = evaluate(source, context);
      const items = unrolled(iterable);
      if (!items) doubts.push(iterable);
      for (const item of items ?? [derivedFrom([iterable], 'item')]) {
        assign(targets, item, context);
        follow(end);
      }
    }
  };
  follow(element.length);
  const known = element.length > 2 ? dictOf(pairs) : listOf(pairs.map(([, value]) => value));
  return known && doubts.length === 0 ? known : derivedFrom([...pairs.flat(), ...doubts], node.text);
}

export function unrolled(iterable: Value): readonly Value[] | undefined {
  const items = itemsOf(iterable);
  return items && items.length <= MAX_UNROLLED ? items : undefined;
}

/** The index in `a[index]`. Undefined for a slice or several. */
export function indexOf({ children }: Node): Node | undefined {
  const [, ...rest] = children;
  const inside = rest[0]?.type === 'Subscript' ? rest[0].inner : rest.slice(1, -1);
  return inside.length === 1 ? inside[0] : undefined;
}

function member(node: Node, context: Context): Value {
  const object = evaluate(node.children[0], context);
  const property = node.child('PropertyName');
  if (property) return attributeOf(object, property.text, node, context.run);
  const indexNode = indexOf(node);
  const index = indexNode ? evaluate(indexNode, context) : unknown('index');
  const key = knownText(index);
  if (object.kind === 'unknown' && key !== undefined) {
    if (object.path === 'os.environ') return readSetting(key, undefined, node.place, context.run);
    if (object.from === 'global') return unknown(`${object.path}.${key}`, 'global');
  }
  return itemAt(object, index) ?? context.run.reads.touch(derivedFrom([object, index], node.text));
}

function binary(node: Node, context: Context): Value {
  const [left, ...rest] = node.children;
  const right = rest.pop();
  if (!left || !right) return NONE;
  return applyOperator(
    rest.map(({ text }) => text).join(' '),
    { value: evaluate(left, context), at: left.place },
    { value: evaluate(right, context), at: right.place },
    node.text,
    context.run,
  );
}

function unary(node: Node, operand: Value): Value {
  const operator = node.children[0]?.text;
  const truth = truthOf(operand);
  if (operator === 'not' && truth !== undefined) return { kind: 'constant', value: !truth };
  if (operator === '-' && operand.kind === 'constant') return { kind: 'constant', value: -Number(operand.value) };
  return derivedFrom([operand], node.text);
}
