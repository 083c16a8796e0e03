// Which of a table's definitions may be in force, and the ALTERs that apply to each.
import { groupBy } from '../model/collections';
import type { BoundStatement, Role } from '../resolve';
import { isEarlierMigration } from './run-order';

/** A file's last definition is the one that stands. One that the reader's own file has just made stands alone. */
export function variantsOf(
  declarers: readonly BoundStatement[],
  defines: (statement: BoundStatement) => boolean,
  reader: BoundStatement | undefined,
): (readonly BoundStatement[])[] {
  if (declarers.length < 2) return declarers.length === 0 ? [] : [declarers];
  let variants: BoundStatement[][] = [];
  let migrations: BoundStatement[] = [];
  for (const [path, statements] of groupBy(declarers, ({ source }) => source.path)) {
    const replaces = (statement: BoundStatement): boolean => defines(statement) && !isConditional(statement);
    const replaced = statements.findLastIndex(replaces);
    const certain = statements.findLastIndex((statement) => replaces(statement) && !mayNotRun(statement));
    const from = certain >= 0 ? certain : statements.findIndex(replaced >= 0 ? replaces : defines);
    if (from < 0) {
      for (const statement of statements) migrations.push(statement);
      continue;
    }
    const own = statements.flatMap((statement, at) =>
      at === from || (at > from && defines(statement) && (replaces(statement) || followsDrop(statement, 'possible')))
        ? [statements.slice(at).filter((later) => later === statement || !defines(later))]
        : [],
    );
    if (replaced >= 0 && path === reader?.source.path) return own;
    if (replaced >= 0) {
      // A migration that makes the table anew undoes the migrations before it.
      variants = variants.filter(([first]) => !first || !isEarlierMigration(first.source.path, path));
      migrations = migrations.filter(({ source }) => !isEarlierMigration(source.path, path));
    }
    variants.push(...own);
  }
  return variants.length > 0 ? variants.map((variant) => variant.concat(migrations)) : [migrations];
}

function isConditional(statement: BoundStatement): boolean {
  const { body } = statement.syntax;
  return body.kind === 'create' && body.ifNotExists && !followsDrop(statement, 'certain');
}

function mayNotRun({ roles }: BoundStatement): boolean {
  return roles.some((role) => role.mayNotRun);
}

function followsDrop({ roles }: BoundStatement, certainty: Role['afterDrop']): boolean {
  return roles.some(({ afterDrop }) => afterDrop === certainty);
}
