import type { Call, Expression } from '../../syntax/ast';
import { type Environment, lookUp } from './environment';

/**
 * The text that an expression gives on every run, as IDENTIFIER() and EXECUTE IMMEDIATE need it. A parameter with no
 * value stays in the text as `${name}`, so that equal spellings name one table.
 */
export function foldText(expression: Expression, environment: Environment): string | undefined {
  switch (expression.kind) {
    case 'literal':
      return expression.type === 'string' || expression.type === 'number'
        ? fillPlaceholders(expression.value, environment)
        : undefined;
    case 'parameter': {
      const variable = expression.variable && lookUp(environment.variables, expression.variable.key);
      if (variable && variable.kind !== 'parameter') return variable.text;
      return expression.name === '' ? undefined : placeholder(expression.name, environment);
    }
    case 'name': {
      const { key, text } = expression.parts.at(-1) ?? { key: '', text: '' };
      const variable = lookUp(environment.variables, key);
      return variable && variable.kind !== 'parameter' ? variable.text : placeholder(text, environment);
    }
    case 'cast':
      return foldText(expression.operand, environment);
    case 'operation':
      return expression.operator === '||' ? foldAll(expression.operands, environment)?.join('') : undefined;
    case 'call':
      return foldCall(expression, environment);
    default:
      return undefined;
  }
}

function foldCall(call: Call, environment: Environment): string | undefined {
  const args = foldAll(call.args, environment);
  if (!args) return undefined;
  const [first = '', ...others] = args;
  switch (call.name) {
    case 'concat':
      return args.join('');
    case 'concat_ws':
      return others.join(first);
    case 'lower':
    case 'upper':
      // Names fold their case anyway, and a placeholder must keep its spelling.
      return first;
    case 'getargument':
      return placeholder(first, environment);
    case 'current_catalog':
      return environment.catalog?.text;
    case 'current_schema':
    case 'current_database':
      return environment.schema?.text;
    default:
      return undefined;
  }
}

function foldAll(expressions: readonly Expression[], environment: Environment): string[] | undefined {
  const texts = expressions.map((expression) => foldText(expression, environment));
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

function placeholder(name: string, environment: Environment): string {
  return lookUp(environment.placeholders, name) ?? `\${${name}}`;
}

/** Puts in the values that are known, and spells the other placeholders one way. */
export function fillPlaceholders(text: string, environment: Environment): string {
  if (!text.includes('$')) return text;
  return text.replace(/\$\{\s*([^{}]*?)\s*\}|(?<![\w$])\$([A-Za-z_]\w*)/g, (_, braced?: string, bare?: string) =>
    placeholder(braced ?? bare ?? '', environment),
  );
}
