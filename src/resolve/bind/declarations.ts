// Which object a CREATE, RENAME or DROP is about, and what it does to the names after it.
import type { SqlSource } from '../../model/location';
import { type NamePart, type TableName, tableNamed } from '../../model/table-name';
import type { CreateSynonym, CreateTable, ObjectName } from '../../syntax/ast';
import type { Role } from './bound-statement';
import { bind, type Environment } from './environment';
import {
  candidateNames,
  GLOBAL_TEMP,
  localKey,
  namePipelineView,
  nameTable,
  qualify,
  sharedView,
  spell,
} from './naming';
import type { Session } from './session';
import { findTemporary, temporaryKey, withoutTemporary, withTemporary } from './temporaries';

export function declare(
  session: Session,
  source: SqlSource,
  create: CreateTable,
  reads: readonly ObjectName[],
): TableName | undefined {
  const parts = spell(create.name, session.environment);
  if (!parts) return undefined;
  if (create.alters && findTemporary(create.name, session.environment))
    return temporary(session, source, parts, true, reads);
  if (create.lifetime === 'persistent') return qualify(parts, session.environment);
  // A pipeline's temporary tables are unpublished, but stored: only its views are looked through.
  if (create.declarative && create.object !== 'view') return qualify(parts, session.environment);
  if (create.lifetime === 'pipeline' || session.environment.inPipeline) {
    const view = namePipelineView(create.name, { ...session.environment, inPipeline: true });
    if (view) return view;
  }
  if (create.lifetime === 'global') return sharedView([GLOBAL_TEMP, ...parts.slice(-1)]);
  return temporary(session, source, parts, create.object === 'view', reads);
}

export function rename(session: Session, source: SqlSource, from: ObjectName, to: ObjectName): TableName | undefined {
  const old = findTemporary(from, session.environment);
  const parts = spell(to, session.environment);
  drop(session, from);
  if (!old || !parts) return nameTable(to, session.environment);
  const name = session.local(source, 'temporary', parts);
  session.update({ temporaries: bind(session.environment.temporaries, localKey(parts), { ...old, name }) });
  return name;
}

function temporary(
  session: Session,
  source: SqlSource,
  parts: readonly NamePart[],
  isView: boolean,
  reads: readonly ObjectName[],
): TableName {
  const name = session.local(source, 'temporary', parts);
  const keys = reads.map((read) => temporaryKey(read, session.environment));
  session.update({
    temporaries: withTemporary(session.environment.temporaries, localKey(parts), { name, isView }, keys),
  });
  return name;
}

export function drop(session: Session, name: ObjectName): void {
  const table = nameTable(name, session.environment);
  if (table?.kind === 'table') session.dropped.set(table.key, 'certain');
  session.update({
    temporaries: withoutTemporary(session.environment.temporaries, temporaryKey(name, session.environment)),
  });
}

export function define(session: Session, table: TableName | undefined): Role[] {
  if (!table) return [];
  const afterDrop = session.dropped.get(table.key);
  session.dropped.delete(table.key);
  return [{ kind: 'define', table, ...(afterDrop && { afterDrop }), ...(session.conditional && { mayNotRun: true }) }];
}

/** A public synonym of the very name that its table has here changes nothing. */
export function synonym({ environment }: Session, { name, isPublic, target }: CreateSynonym): Role[] {
  const parts = spell(name, environment);
  if (!parts) return [];
  const table = isPublic ? tableNamed(parts) : qualify(parts, environment);
  const targets = candidateNames(target, environment).filter(({ key }) => !isPublic || key !== table.key);
  return targets.length > 0 ? [{ kind: 'synonym', table, targets }] : [];
}

/** A view's unqualified names may be in the view's schema, whichever one the session is in. */
export function insideView({ object, name }: CreateTable, environment: Environment): Environment {
  const schema =
    object !== 'table' && environment.dialect.semantics.viewsUseOwnSchema
      ? spell(name, environment)?.at(-2)
      : undefined;
  return schema ? { ...environment, schema } : environment;
}
