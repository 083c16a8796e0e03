// Which of the statements about a property graph a reader finds in force. Each holds the whole graph as it leaves it.
import type { BoundStatement, Role } from '../resolve';
import { runsAfter } from './run-order';

export interface GraphChange {
  readonly statement: BoundStatement;
  readonly role: Role;
}

/**
 * @param changes In the order of their files.
 * @param nearest Chooses among declarations of which none is known to run last.
 */
export function graphInForce(
  changes: readonly GraphChange[],
  reader: BoundStatement | undefined,
  nearest: (rivals: BoundStatement[]) => BoundStatement | undefined,
): BoundStatement | undefined {
  const own = changes.findIndex(({ statement }) => statement === reader);
  const replaces = own >= 0 && reader?.syntax.body.kind !== 'alter-property-graph';
  const earlier = changes.filter(({ statement, role }, index) => {
    if (!reader) return true;
    if (statement === reader || runsAfter(statement, reader)) return false;
    // A CREATE or DROP ends only what is known to come before it, and ALTERs apply in the order of their files.
    return replaces ? runsAfter(reader, statement) : own < 0 || role.kind === 'define' || index < own;
  });
  const definers = earlier.flatMap(({ statement, role }) => (role.kind === 'define' ? statement : []));
  const definer = nearest(definers.filter((one) => !definers.some((other) => runsAfter(other, one))));
  // A DROP in a file that may run at any time, such as a script that tears everything down, ends nothing.
  const last = earlier.findLast(
    ({ statement, role }) =>
      role.kind === 'alter' &&
      (!definer || (role.endsGraph ? runsAfter(statement, definer) : !runsAfter(definer, statement))),
  );
  return last?.role.endsGraph ? undefined : (last?.statement ?? definer);
}
