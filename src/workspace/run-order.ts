import type { Place } from '../model/location';
import { comparePaths, folderOf, nearness } from '../model/path-order';
import type { BoundStatement } from '../resolve';

// Statements run from top to bottom, and migrations in the order of their names. Other files have no known order.

const MIGRATION = /(?:^|\/)(?:[^/]*migrat[^/]*\/[^/]+|V\d[\d._]*__[^/]+)$/i;

export function isEarlierMigration(path: string, than: string): boolean {
  return MIGRATION.test(path) && folderOf(path) === folderOf(than) && comparePaths(path, than) < 0;
}

/** A pipeline has no order, even within one file. */
export function runsAfter(statement: BoundStatement, reader: BoundStatement): boolean {
  const { path } = statement.source;
  if (path !== reader.source.path) return isEarlierMigration(reader.source.path, path);
  return statement.index > reader.index && !reader.environment.inPipeline;
}

export function runsEarlier(statement: Place, than: Place): boolean {
  const [path, otherPath] = [statement.source.path, than.source.path];
  return path === otherPath ? statement.start < than.start : isEarlierMigration(path, otherPath);
}

export function compareStatements(a: BoundStatement, b: BoundStatement): number {
  return comparePaths(a.source.path, b.source.path) || a.index - b.index;
}

export function nearestFirst(statements: BoundStatement[], reader: BoundStatement | undefined): BoundStatement[] {
  const distance = ({ source }: BoundStatement): number => -nearness(source.path, reader?.source.path ?? '');
  // Within the reader's own file, the last one above it stands.
  const lateness = (statement: BoundStatement): number =>
    reader && runsEarlierInFile(statement, reader) ? statement.index : -1;
  return statements.sort((a, b) => distance(a) - distance(b) || lateness(b) - lateness(a));
}

function runsEarlierInFile(statement: BoundStatement, reader: BoundStatement): boolean {
  return statement.source.path === reader.source.path && statement.index < reader.index;
}
