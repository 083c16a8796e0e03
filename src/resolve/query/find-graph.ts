import type { StatementLineage } from '../../model/lineage';
import type { TableName } from '../../model/table-name';
import type { Resolution } from '../resolution';

/** The CREATE or ALTER that has last changed a graph. */
export function findDeclaration(graph: TableName | undefined, run: Resolution): StatementLineage | undefined {
  return graph && run.lookUp(graph).through.find(({ graphs }) => graphs?.declared);
}
