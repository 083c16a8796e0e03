import type { StatementLineage, TableReference } from '../model/lineage';
import { encloses, type Span } from '../model/span';
import type { Statement } from '../syntax/ast';
import type { BoundStatement } from './bind/bound-statement';
import { nameTable } from './bind/naming';
import type { Catalog } from './catalog';
import { declareCtes } from './query/ctes';
import { read } from './query/expression';
import { resolveQuery } from './query/query';
import { Resolution } from './resolution';
import { Scope } from './scope';
import { LimitExceeded } from './shape';
import { resolveAlter, resolveComment, resolveDrop, resolveDropSchema, resolveMention } from './statement/alter';
import { resolveApplyChanges } from './statement/apply-changes';
import { resolveChange } from './statement/change';
import { resolveCreate } from './statement/create';
import { resolveJoinedChange } from './statement/joined-change';
import { outputOf } from './statement/output';
import { resolveGraphStatement } from './statement/property-graph';
import { resolveFunction, resolveVariables } from './statement/routines';

/** One statement's lineage: a pure function of the statement and of what the catalog answers. It never throws. */
export function resolveStatement(statement: BoundStatement, catalog: Catalog): StatementLineage {
  const { syntax } = statement;
  let run = new Resolution(statement, catalog);
  try {
    resolveBody(statement, declareCtes(syntax.ctes, Scope.of(run, run.dataset('result', undefined, syntax))));
    if (syntax.broken || syntax.body.kind === 'unfollowed') keepStrandedTables(run);
    else if (syntax.subqueries?.length && syntax.body.kind !== 'ignored')
      reportStrandedSubqueries(run, syntax.subqueries);
  } catch (error) {
    if (!(error instanceof LimitExceeded || error instanceof RangeError)) throw error;
    run = new Resolution(statement, catalog);
    run.gap(
      syntax,
      error instanceof LimitExceeded ? error.message : 'This statement is nested too deeply to follow.',
      'limit',
    );
    keepStrandedTables(run);
  }
  return run.finish(verbOf(syntax));
}

function resolveBody({ syntax, roles }: BoundStatement, scope: Scope): void {
  const { body } = syntax;
  switch (body.kind) {
    case 'query':
      scope.run.result = outputOf(resolveQuery(body.query, scope));
      if (body.directory !== undefined) {
        scope.run.gap(
          { start: syntax.start, end: body.query.start },
          `This writes to the path ${body.directory}. Any table stored there is not linked to it.`,
        );
      }
      break;
    case 'create':
      resolveCreate(body, roles[0]?.table, scope);
      break;
    case 'insert':
    case 'merge':
    case 'update':
    case 'delete':
      resolveChange(body, scope);
      break;
    case 'joined-change':
      resolveJoinedChange(body, scope);
      break;
    case 'create-synonym':
      for (const target of roles[0]?.targets?.slice(0, 1) ?? []) scope.run.referToTable(target, body.target, 'mention');
      break;
    case 'create-property-graph':
    case 'alter-property-graph':
    case 'drop-property-graph':
      resolveGraphStatement(body, scope);
      break;
    case 'apply-changes':
      resolveApplyChanges(body, scope);
      break;
    case 'alter':
      resolveAlter(body, scope);
      break;
    case 'drop':
      resolveDrop(body, scope);
      break;
    case 'drop-schema':
      resolveDropSchema(body, scope);
      break;
    case 'ignored':
      if (body.mention) resolveMention(body.mention, scope);
      break;
    case 'comment':
      resolveComment(body, scope);
      break;
    case 'create-function':
      resolveFunction(body, roles[0]?.table, scope);
      break;
    case 'set-variables':
      resolveVariables(body, scope);
      break;
    case 'evaluate':
      read(body.expressions, scope, 'filter');
      break;
    case 'execute':
      read(body.using, scope, 'filter');
      break;
    case 'use':
    case 'set-option':
    case 'block':
    case 'unfollowed':
      break;
  }
}

/** A statement that could not be followed whole still reads the tables that it names. */
function keepStrandedTables(run: Resolution, isWanted: (name: Span) => boolean = () => true): TableReference[] {
  const resolved = new Set([...run.tables, ...run.ctes].map(({ start }) => start));
  const ctes = new Set(run.ctes.map(({ dataset }) => dataset.name?.toLowerCase()));
  const first = run.tables.length;
  for (const name of run.statement.syntax.tables) {
    const table = resolved.has(name.start) || !isWanted(name) ? undefined : nameTable(name, run.environment);
    if (!table || (name.parts.length === 1 && ctes.has(name.parts[0]?.text.toLowerCase()))) continue;
    run.referToTable(table, name, 'read');
    run.passThrough(run.lookUp(table).through);
  }
  const stranded = run.tables.slice(first);
  run.writes.forEach((write, index) => (run.writes[index] = { ...write, reads: write.reads.concat(stranded) }));
  return stranded;
}

/** The parser keeps nothing of a clause such as LIMIT or VERSION AS OF, yet a subquery there still reads its tables. */
function reportStrandedSubqueries(run: Resolution, subqueries: readonly Span[]): void {
  for (const name of keepStrandedTables(run, (written) => subqueries.some((span) => encloses(span, written))))
    run.hiddenName(name, `The columns that this clause reads from ${name.table.text} are not followed.`);
}

function verbOf({ body, changes }: Statement): string {
  const [change] = changes ?? [];
  if (change && (body.kind === 'query' || body.kind === 'set-variables')) return change.kind.toUpperCase();
  switch (body.kind) {
    case 'create':
      return `${body.alters ? 'ALTER' : 'CREATE'} ${body.object.toUpperCase()}`;
    case 'query':
    case 'unfollowed':
      return 'SELECT';
    case 'joined-change':
      return body.deleted.length > 0 ? 'DELETE' : 'UPDATE';
    case 'ignored':
      return body.mention?.verb ?? 'SELECT';
    case 'set-variables':
      return body.declares ? 'DECLARE' : 'SET';
    case 'evaluate':
      return 'IF';
    default:
      return body.kind.replaceAll('-', ' ').toUpperCase();
  }
}
