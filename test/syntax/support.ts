import { expect } from 'vitest';
import type { Span } from '../../src/model/span';
import type { Expression, Query, Script, Select, Statement, StatementBody } from '../../src/syntax/ast';
import { dialectNamed } from '../../src/syntax/dialects';
import { parse } from '../../src/syntax/parse';

export const databricks = dialectNamed('databricks');

export function script(sql: string): Script {
  return parse(sql, databricks);
}

export function textOf(sql: string, { start, end }: Span): string {
  return sql.slice(start, end);
}

export function first<T>(items: readonly T[]): T {
  const [item] = items;
  if (item === undefined) throw new Error('The list is empty.');
  return item;
}

/** The one statement of a text that has no errors. */
export function statementOf(sql: string): Statement {
  const { statements, errors } = script(sql);
  expect(errors.map(({ message }) => message)).toEqual([]);
  expect(statements).toHaveLength(1);
  return first(statements);
}

export function bodyOf(sql: string): StatementBody {
  return statementOf(sql).body;
}

export function queryOf(sql: string): Query {
  return ofKind(bodyOf(sql), 'query').query;
}

export function selectOf(sql: string): Select {
  return ofKind(queryOf(sql), 'select');
}

export function expressionOf(sql: string): Expression {
  return first(selectOf(`SELECT ${sql}`).items).expression;
}

export function ofKind<T extends { kind: string }, K extends T['kind']>(node: T | undefined, kind: K): T & { kind: K } {
  expect(node?.kind).toBe(kind);
  return node as T & { kind: K };
}

export function tablesOf({ tables }: Statement): string[] {
  return tables.map(({ parts }) => parts.map(({ key }) => key).join('.'));
}

/** One case for each line that is not blank. */
export function lines(text: string): string[] {
  return text
    .split('\n')
    .map((line) => line.trim())
    .filter((line) => line !== '');
}

/** An expression in prefix form, to show how it was grouped. */
export function outline(node: Expression | undefined): string {
  const list = (head: string, items: readonly Expression[]): string => `(${[head, ...items.map(outline)].join(' ')})`;
  switch (node?.kind) {
    case undefined:
      return '*';
    case 'name':
      return node.parts.map(({ text }) => text).join('.');
    case 'literal':
      return node.type === 'string' ? `'${node.value}'` : node.value;
    case 'parameter':
      return `:${node.name}`;
    case 'star':
      return [...node.qualifier.map(({ text }) => text), '*'].join('.');
    case 'call':
      return list(`${node.name}()`, [...node.args, ...(node.modifiers ?? []), ...(node.window?.keys ?? [])]);
    case 'labelled':
      return `${node.label.text}=${outline(node.value)}`;
    case 'operation':
      return list(node.operator, node.operands);
    case 'case':
      return list('case', [...node.conditions, ...node.results]);
    case 'cast':
      return list(`as ${node.type.text}`, [node.operand]);
    case 'access':
      return (
        outline(node.base) +
        node.selectors
          .map((s) => (s.kind === 'index' ? `[${outline(s.index)}]` : `<${s.kind} ${s.name.text}>`))
          .join('')
      );
    case 'lambda':
      return list(`${node.parameters.map(({ text }) => text).join(',')} ->`, [node.body]);
    case 'subquery':
      return `<${node.use}>`;
    case 'tuple':
      return list('tuple', node.items);
    case 'missing':
      return '<missing>';
  }
}
