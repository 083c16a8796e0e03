// A dynamic table's REFRESH USING, in which SELF means the table.
import type { Cte, Identifier, ObjectName, Statement, StatementBody } from '../../ast';
import { NONE, type Parser } from '../../parser';
import { selectStar } from '../queries';
import { part } from '../statements';
import { merge } from '../writes';
import { insert } from './inserts';

export function selfRefresh(p: Parser, table: ObjectName): Statement {
  const write = part(p, () => (p.at('MERGE') ? merge(p) : insert(p)));
  const self = write.tables.map(selfIn).find((word) => word !== undefined);
  const reading = self && { ctes: [asCte(self, table)], tables: [...write.tables, table] };
  return { ...write, ...reading, body: retargeted(write.body, table) };
}

function selfIn({ parts: [only, other] }: ObjectName): Identifier | undefined {
  return only?.key === 'self' && other === undefined ? only : undefined;
}

function asCte(name: Identifier, table: ObjectName): Cte {
  const { start, end } = name;
  const query = selectStar({ kind: 'table', name: table, alias: undefined, start, end }, name, name);
  return { name, columns: NONE, recursive: false, query, start, end };
}

function retargeted(body: StatementBody, table: ObjectName): StatementBody {
  if (body.kind === 'insert') return { ...body, targets: body.targets.map((target) => ({ ...target, table })) };
  if (body.kind !== 'merge') return body;
  return { ...body, target: { table, alias: body.target.alias ?? selfIn(body.target.table) } };
}
