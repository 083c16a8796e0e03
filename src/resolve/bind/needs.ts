import { joined, uniqueBy } from '../../model/collections';
import type { TableName } from '../../model/table-name';
import type { ObjectName, Statement } from '../../syntax/ast';
import type { Role } from './bound-statement';
import { type Environment, visibleIn } from './environment';
import { namedTables } from './changed-tables';
import { nameGraph } from './graphs';
import { candidateNames, hasOtherNames, nameFunction, namePipelineView, nameTable } from './naming';

/** A superset of what the statement will look up: a CTE's name is listed as if it were a table's. */
export function needsOf(syntax: Statement, environment: Environment, roles: readonly Role[]): TableName[] {
  const needs: TableName[] = [];
  for (const { kind, table } of roles) if (kind === 'write' || kind === 'evolve') needs.push(table);
  for (const name of joined(syntax.tables, alteredTables(syntax))) {
    const table = nameTable(name, environment);
    const view = namePipelineView(name, environment);
    if (table) needs.push(table);
    if (view) needs.push(view);
  }
  if (hasOtherNames(environment)) {
    for (const name of [...syntax.tables, ...namedTables(syntax)]) needs.push(...candidateNames(name, environment));
  }
  if (syntax.graphs?.length) needs.push(...syntax.graphs.flatMap((name) => nameGraph(name, environment) ?? []));
  if (environment.callersRights) needs.push(environment.callersRights);
  for (const { targets, layout } of roles)
    if (targets ?? layout) needs.push(...(targets ?? []), ...(layout ? [layout] : []));
  const { wellKnown } = environment.dialect.builtins;
  for (const name of syntax.functions) if (!wellKnown.has(name)) needs.push(nameFunction(name));

  if (environment.variables) for (const { name } of visibleIn(environment.variables).values()) needs.push(name);
  return uniqueBy(needs, (table) =>
    table.kind === 'function' || table.kind === 'graph' ? table.key + table.text : table.key,
  );
}

function alteredTables({ body }: Statement): ObjectName[] {
  if (body.kind === 'ignored') return body.mention?.columns.length ? [body.mention.table] : [];
  const readsColumns =
    body.kind === 'alter' && body.actions.some(({ kind }) => kind === 'read' || kind === 'rename-table');
  return readsColumns ? [body.table] : [];
}
