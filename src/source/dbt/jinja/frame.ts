import type { Span } from '../../../model/span';
import type { Expression } from './expression';
import { memberOf } from './filters';
import type { Template } from './template';
import type { Dict, Value } from './value';

/** One scope of variables. */
export interface Frame {
  readonly template: Template;
  readonly variables: Dict;
  readonly parent?: Frame;
  /** Inside a macro: the tag of the file being read that led here. */
  readonly caller?: Span;
}

export function childOf(parent: Frame): Frame {
  return { ...parent, variables: new Map(), parent };
}

export function ownerOf(name: string, frame: Frame | undefined): Frame | undefined {
  return !frame || frame.variables.has(name) ? frame : ownerOf(name, frame.parent);
}

export function assign(names: readonly string[], value: Value, { variables }: Frame): void {
  for (const [index, name] of names.entries()) variables.set(name, names.length === 1 ? value : memberOf(value, index));
}

/** `a` or `a.b`, where `a` is not one of the template's own variables. */
export function globalName(expression: Expression, frame: Frame): string | undefined {
  if (expression.kind === 'name') return ownerOf(expression.name, frame) ? undefined : expression.name;
  if (expression.kind !== 'member' || expression.of.kind !== 'name' || expression.key.kind !== 'string')
    return undefined;
  return ownerOf(expression.of.name, frame) ? undefined : `${expression.of.name}.${expression.key.value}`;
}
