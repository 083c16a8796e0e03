// Follows statements in order.
import type { Statement } from './blocks';
import { evaluateCall } from './calls';
import { executeIf, executeTry, forEachOption, perhaps, takeOneOf } from './control';
import { evaluate, evaluateList } from './expressions';
import { defineClass, defineFunction } from './functions';
import { executeFor } from './loops';
import { type Node, splitAt } from './node';
import { applyOperator } from './operators';
import type { Context, Flow } from './run';
import { assign, bind, remove } from './targets';
import { derivedFrom, unknown } from './values';

export function executeBlock(statements: readonly Statement[], context: Context): Flow {
  for (const [index, statement] of statements.entries()) {
    const flow = execute(statement, context);
    if (flow === 'perhaps') perhaps(() => executeBlock(statements.slice(index + 1), context), statement, context);
    if (flow !== 'next') return flow;
  }
  return 'next';
}

function execute(statement: Statement, context: Context): Flow {
  const { keyword, node, body } = statement;
  context.run.spend();
  switch (keyword) {
    case '':
      if (node) return forEachOption(() => executeSimple(node, context), statement, context);
      forgetTarget(statement, context);
      return 'next';
    case 'if':
      return executeIf([statement, ...statement.clauses], context);
    case 'for':
    case 'while':
      return executeFor(statement, context);
    case 'try':
      return executeTry(statement, context);
    case 'match':
      return takeOneOf([...body.map((arm) => () => executeBlock(arm.body, context)), () => 'next'], statement, context);
    case 'def':
      defineFunction(statement, context);
      return 'next';
    case 'class':
      defineClass(statement, context);
      return 'next';
    default:
      for (const item of splitAt(
        node?.children.filter(({ type }) => !/^(?:async|with|Body|[()])$/.test(type)) ?? [],
        ',',
      )) {
        const value = evaluate(item[0], context);
        if (item.length > 2) assign(item.slice(2), derivedFrom([value], 'resource'), context);
      }
      return executeBlock(body, context);
  }
}

/** An assignment that does not parse still ends the variable's earlier value. */
function forgetTarget({ place }: Statement, context: Context): void {
  const name = /^(\w+)\s*\+?=(?!=)/.exec(place.text)?.[1];
  if (name !== undefined) bind(name, unknown(name), context);
}

function executeSimple(node: Node, context: Context): Flow {
  const { children } = node;
  const [first] = children;
  switch (node.type) {
    case 'StatementGroup':
      return children.map((child) => executeSimple(child, context)).find((flow) => flow !== 'next') ?? 'next';
    case 'ExpressionStatement':
      if (first?.type === 'CallExpression' && children.length === 1) evaluateCall(first, context, true);
      else evaluateList(children, context);
      break;
    case 'AssignStatement': {
      const sides = splitAt(
        children.filter(({ type }) => type !== 'TypeDef'),
        'AssignOp',
      );
      const value = sides.length > 1 ? evaluateList(sides.pop() ?? [], context) : undefined;
      if (value) for (const side of sides) assign(side, value, context);
      break;
    }
    case 'UpdateStatement':
      update(node, context);
      break;
    case 'DeleteStatement':
      for (const target of children.slice(1)) remove(target, context);
      break;
    case 'ReturnStatement':
      context.returns.push(evaluateList(children.slice(1), context));
      return 'return';
    case 'RaiseStatement':
      return 'return';
    case 'BreakStatement':
      return 'break';
    case 'ContinueStatement':
      return 'continue';
    case 'ImportStatement':
      importNames(node, context);
      break;
    case 'ScopeStatement':
      lend(node, context);
      break;
    case 'YieldStatement':
      context.returns.push(
        derivedFrom(
          children.slice(1).map((child) => evaluate(child, context)),
          'item',
        ),
      );
      break;
    default:
      for (const child of children.slice(1)) evaluate(child, context);
  }
  return 'next';
}

function update(node: Node, context: Context): void {
  const [target, operator, ...rest] = node.children;
  if (!target || !operator || !rest[0]) return;
  const left = { value: evaluate(target, context), at: target.place };
  const right = { value: evaluateList(rest, context), at: rest[0].place };
  const value = applyOperator(operator.text.slice(0, -1), left, right, target.text, context.run);
  // It changes a list or a dict in place.
  if (left.value.kind === 'list' || left.value.kind === 'dict') context.run.outdated.add(left.value);
  assign([target], value, context);
}

function importNames({ children }: Node, context: Context): void {
  const spelled = (nodes: readonly Node[]): string => nodes.map(({ text }) => text).join('');
  const keyword = children.findIndex(({ type }) => type === 'import');
  const module = spelled(children.slice(1, Math.max(1, keyword)));
  for (const item of splitAt(
    children.slice(keyword + 1).filter(({ type }) => type !== '(' && type !== ')'),
    ',',
  )) {
    const [path = [], alias] = splitAt(item, 'as');
    const name = spelled(alias ?? path.slice(0, 1));
    const imported = alias ? spelled(path) : name;
    // A constant from the project's own module is the same thing as a setting of its name.
    const isLibrary = /^(?:pyspark|dlt|delta|os|textwrap|inspect|databricks\.connect)\b/.test(module);
    bind(name, unknown(isLibrary ? `${module}.${imported}` : imported, 'global'), context);
  }
}

function lend({ children: [keyword, ...names] }: Node, { scope, run }: Context): void {
  for (const { type, text } of names) {
    const owner = keyword?.type === 'global' ? run.globals : scope.parent?.ownerOf(text);
    if (type === 'VariableName' && owner && owner !== scope) scope.lent.set(text, owner);
  }
}
