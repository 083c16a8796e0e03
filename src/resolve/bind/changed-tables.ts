// The tables that a statement names other than in a FROM clause.
import { NOTHING } from '../../model/column';
import type { ObjectName, Relation, Statement, StatementBody, TableRelation } from '../../syntax/ast';

export interface ChangedTable {
  readonly table: ObjectName;
  /** The write may add columns. Undefined where no setting of the session can make it. */
  readonly evolves?: boolean;
}

/** Which tables of a join are changed may depend on their columns, so all of those are listed. */
export function changedTables(body: StatementBody): readonly ChangedTable[] {
  switch (body.kind) {
    case 'insert':
      return body.targets;
    case 'merge':
      return [{ table: body.target.table, evolves: body.evolves }];
    case 'update':
    case 'delete':
      return [body.target];
    case 'apply-changes':
      return [body];
    case 'joined-change':
      return tablesJoined(body.from).map(({ name }) => ({ table: name }));
    default:
      return NOTHING;
  }
}

export function tablesJoined(relation: Relation | undefined): readonly TableRelation[] {
  if (relation?.kind !== 'joined') return relation?.kind === 'table' ? [relation] : NOTHING;
  const joined = relation.extensions.flatMap((extension) => (extension.kind === 'join' ? extension.relation : NOTHING));
  return [relation.first, ...joined].flatMap(tablesJoined);
}

/** Those that it changes, and those that it only mentions. */
export function namedTables({ body, changes = NOTHING }: Statement): readonly ObjectName[] {
  return [body, ...changes]
    .flatMap(changedTables)
    .map(({ table }) => table)
    .concat(mentionedTables(body));
}

function mentionedTables(body: StatementBody): readonly ObjectName[] {
  switch (body.kind) {
    case 'create':
      return body.foreignKeys.map(({ table }) => table);
    case 'alter':
      return [
        body.table,
        ...body.actions.flatMap((action) => (action.kind === 'read' && action.foreignKey?.table) || NOTHING),
      ];
    case 'comment':
      return [body.table];
    case 'drop':
      return body.tables;
    case 'ignored':
      return body.mention ? [body.mention.table] : NOTHING;
    default:
      return NOTHING;
  }
}
