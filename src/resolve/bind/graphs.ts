// A property graph is no table, so it has names of its own.
import type { TableName } from '../../model/table-name';
import type { GraphStatement, ObjectName } from '../../syntax/ast';
import type { Role } from './bound-statement';
import type { Environment } from './environment';
import { qualify, renamed, spell } from './naming';

/** It is keyed by its last part, as a function is, so that `shop` finds `public.shop`. */
export function nameGraph(name: ObjectName, environment: Environment): TableName | undefined {
  const parts = spell(name, environment);
  return parts && renamed(qualify(parts, environment), 'graph', parts.at(-1)?.key ?? '');
}

/** The first is the graph that the statement leaves behind, if it leaves one. */
export function graphRoles(body: GraphStatement, environment: Environment): Role[] {
  const role = (kind: Role['kind'], name: ObjectName, endsGraph?: true): Role[] => {
    const table = nameGraph(name, environment);
    return table ? [{ kind, table, endsGraph }] : [];
  };
  if (body.kind === 'drop-property-graph') return body.names.flatMap((name) => role('alter', name, true));
  const { name } = body;
  if (body.kind === 'create-property-graph') return role('define', name);
  if (body.action?.kind !== 'rename') return role('alter', name);
  const parts = [...name.parts.slice(0, -1), body.action.to];
  return [...role('define', { ...name, parts }), ...role('alter', name, true)];
}
