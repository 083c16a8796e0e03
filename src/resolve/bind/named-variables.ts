// A statement keeps only the variables that it can reach, so resolving it takes no longer in a script of thousands.
import type { Call, Statement } from '../../syntax/ast';
import { parseName } from '../../syntax/parse';
import { type Environment, narrowed } from './environment';
import { foldText } from './fold-text';

export function withNamedVariables(syntax: Statement, environment: Environment): Environment {
  const { variables, loopRows } = environment;
  if (!variables) return environment;
  return { ...environment, variables: narrowed(variables, [...keysIn(syntax, environment), ...(loopRows ?? [])]) };
}

/** It goes by the tree, since the text does not spell an implied name such as that of a function's result. */
function keysIn(syntax: Statement, environment: Environment): Set<string> {
  const keys = new Set<string>();
  // A set's iterator also visits what is added to it on the way, and a subtree that is shared only once.
  const nodes = new Set<object>([syntax]);
  for (const node of nodes) {
    if (isCall(node)) for (const key of keysOfCall(node, environment)) keys.add(key);
    for (const child of Object.values(node) as unknown[]) {
      if (typeof child !== 'object' || child === null || ('kind' in child && child.kind === 'literal')) continue;
      if ('key' in child && typeof child.key === 'string') keys.add(child.key);
      else nodes.add(child);
    }
  }
  return keys;
}

function isCall(node: object): node is Call {
  return 'kind' in node && node.kind === 'call';
}

/** `list(i)` takes an element of a variable, and `IDENTIFIER('v')` may be one. */
function keysOfCall({ name, args: [first] }: Call, environment: Environment): string[] {
  const text = name === 'identifier' && first ? foldText(first, environment) : undefined;
  return text === undefined ? [name] : (parseName(text, environment.dialect) ?? []).map(({ key }) => key);
}
