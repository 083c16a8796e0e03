import type { DataType } from '../model/data-type';
import type { Span } from '../model/span';
import type { Identifier, Script } from './ast';
import type { Dialect } from './dialects';

export function parse(_text: string, _dialect: Dialect, _blocks?: readonly Span[]): Script {
  return { statements: [], errors: [], comments: [] };
}

export function parseColumnTypes(_text: string, _dialect: Dialect): DataType | undefined {
  return undefined;
}

export function parseName(_text: string, _dialect: Dialect): Identifier[] | undefined {
  return undefined;
}
