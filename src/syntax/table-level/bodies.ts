// The trees that stand for a statement of which only the tables are known.
import { UNFOLLOWED } from '../../model/lineage';
import type { Span } from '../../model/span';
import type { Expression, ObjectName, Query, Relation, Star, StatementBody } from '../ast';
import type { Outline } from './outline';

export type Writing = Extract<Outline, { readonly target: unknown }>;

/** `_unfollowed('label', TABLE(a), TABLE(b))`, which is placed at the statement's first word. */
export function unfollowedRows(label: string, tables: readonly ObjectName[], at: Span): Relation {
  const args: Expression[] = tables.map((name) => {
    const { start, end } = name;
    return {
      kind: 'subquery',
      use: 'table',
      query: allOf({ kind: 'table', name, alias: undefined, start, end }),
      start,
      end,
    };
  });
  args.unshift({ kind: 'literal', type: 'string', value: label, ...at });
  return { kind: 'function', call: { kind: 'call', name: UNFOLLOWED, args, ...at }, alias: undefined, ...at };
}

function starAt({ start }: Span): Star {
  return { kind: 'star', qualifier: [], except: [], start, end: start };
}

export function allOf(from: Relation): Query {
  const { start, end } = from;
  const items = [{ expression: starAt(from), aliases: [], start, end: start }];
  return {
    kind: 'select',
    distinct: false,
    items,
    from,
    where: undefined,
    groupBy: undefined,
    postFilters: [],
    windows: [],
    start,
    end,
  };
}

export function writeBody({ kind, isTemporary }: Writing, table: ObjectName, rows: Relation): StatementBody {
  const target = { table, alias: undefined };
  const { start, end } = table;
  switch (kind) {
    case 'insert': {
      const plain = { columns: [], partition: [], conditions: [], queryAlias: undefined, evolves: false };
      return { kind, targets: [{ ...target, ...plain, byName: true, query: allOf(rows), start, end }] };
    }
    case 'merge': {
      const action = { kind: 'star', star: starAt(rows) } as const;
      const clauses = [{ when: 'matched', condition: undefined, action, start, end } as const];
      return { kind, target, evolves: false, source: rows, on: undefined, clauses };
    }
    case 'update':
      return { kind, target, assignments: [], from: rows, where: undefined };
    case 'delete':
      return { kind, target, using: rows, where: undefined };
    default:
      return {
        kind: 'create',
        object: kind,
        lifetime: isTemporary || table.parts[0]?.text.startsWith('#') ? 'session' : 'persistent',
        declarative: false,
        ifNotExists: false,
        name: table,
        columns: [],
        constraints: [],
        foreignKeys: [],
        comment: undefined,
        properties: new Map(),
        evolves: true,
        source: { kind: 'query', query: allOf(rows) },
      };
  }
}
