// An UPDATE or DELETE of a join.
import { getOrAdd } from '../../model/collections';
import type { Identifier, JoinedChange, Path, TableRelation } from '../../syntax/ast';
import { tablesJoined } from '../bind/changed-tables';
import { offers, qualifies } from '../query/bind-name';
import { read } from '../query/expression';
import { resolveRelation } from '../query/from';
import { type NamedRelation, NO_INPUT, type Scope } from '../scope';
import { assignAll, assignedColumn, qualifierLength } from './assign';
import { Target } from './target';

interface Joined {
  readonly written: TableRelation;
  readonly relation: NamedRelation;
}

export function resolveJoinedChange({ from, assignments, deleted, conditions }: JoinedChange, outer: Scope): void {
  const input = from ? resolveRelation(from, NO_INPUT, outer) : NO_INPUT;
  const scope = outer.over(input);
  const tables = tablesJoined(from).flatMap((written): Joined[] => {
    const path = written.alias?.name ? [written.alias.name] : written.name.parts;
    const relation = input.relations.find((candidate) => path.length > 0 && qualifies(candidate, path, path.length));
    return relation ? [{ written, relation }] : [];
  });
  const targets = new Map<Joined, Target | undefined>();
  const targetOf = (table: Joined | undefined): Target | undefined =>
    table && getOrAdd(targets, table, () => Target.named(table.written.name, scope));

  read(conditions, scope, 'filter');
  assignAll(
    assignments,
    (path) => {
      const table = owner(path, tables, scope);
      return [targetOf(table), assignedColumn(path, table?.relation, scope)];
    },
    scope,
  );
  for (const path of deleted) {
    const table = tables.find(({ relation }) => qualifies(relation, path, path.length));
    if (!targetOf(table)) reportUnplaced(path, scope);
  }
  for (const target of targets.values()) target?.finish();
}

function owner(path: Path, tables: readonly Joined[], scope: Scope): Joined | undefined {
  const { key } = path[0] as Identifier;
  const known = tables.filter(({ relation }) => relation.shape.find(key).length > 0);
  const possible = tables.length === 1 ? tables : tables.filter(({ relation }) => offers(relation.shape, key));
  const [only, other] =
    path.length > 1
      ? tables.filter(({ relation }) => qualifierLength(path, relation) > 0)
      : known.length > 0
        ? known
        : possible;
  if (only && !other) return only;
  // Where every table is known to lack it, this reports the missing column.
  if (!only && path.length === 1) read({ kind: 'name', parts: path, ...spanOf(path) }, scope, 'filter');
  else reportUnplaced(path, scope);
  return undefined;
}

function reportUnplaced(path: Path, { run }: Scope): void {
  const name = path.map(({ text }) => text).join('.');
  run.gap(
    spanOf(path),
    `Which of the joined tables ${name} is about is not known, so this change is not linked to one.`,
  );
}

function spanOf(path: Path): { readonly start: number; readonly end: number } {
  return { start: (path[0] as Identifier).start, end: (path.at(-1) as Identifier).end };
}
