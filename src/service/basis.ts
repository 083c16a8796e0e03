import type { Table } from '../graph/table';
import { uniqueBy } from '../model/collections';
import type { Gap } from '../model/gap';
import { count } from '../model/text';
import type { Workspace } from '../workspace/workspace';
import { reportGaps } from './findings';
import type { Direction } from './types';

// Absence of lineage is not evidence of absence, so every answer ends with what was searched and what was not.

export function whatWasSearched({ fileCount }: Workspace): string {
  return `Based on the code in ${count(fileCount, 'file')}; whatever runs from elsewhere is not seen.`;
}

export function overallBasis(workspace: Workspace): string {
  const gaps = reportGaps(workspace.graph.gaps()).length;
  const searched = whatWasSearched(workspace);
  return gaps > 0 ? `${searched} ${count(gaps, 'gap')} may hide more.` : searched;
}

const SOUGHT = { upstream: 'sources', downstream: 'consumers', affected: 'affected consumers' } as const;

/** The end of an answer about some tables, which found `some` lineage or none. */
export function basisOf(
  workspace: Workspace,
  direction: Direction | 'affected',
  some: boolean,
  tables: readonly Table[],
): string {
  const searched = `No ${some ? 'other ' : ''}${SOUGHT[direction]} appear in ${count(workspace.fileCount, 'file')}.`;
  return [searched, ...blindSpots(workspace, tables)].join(' ');
}

export function blindSpots({ graph }: Workspace, tables: readonly Table[]): string[] {
  const statements = uniqueBy(graph.gapsTouching(tables), statementKey).length;
  const skipped = graph.skippedFiles();
  const these = tables.length === 1 ? 'this table' : 'these tables';
  return [
    ...(statements > 0
      ? [`${count(statements, 'statement that names', 'statements that name')} ${these} could not be fully analysed.`]
      : []),
    ...(skipped > 0 ? [`${count(skipped, 'file')} could not be read.`] : []),
  ];
}

function statementKey({ source, statement }: Gap): string {
  return `${source.path}:${statement.start}`;
}
