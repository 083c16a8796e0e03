import type { StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { ignore } from '../ignored';

/** The first words of the kinds of object that hold no columns. */
const OTHER_OBJECTS = new Set(
  words(`SCHEMA DATABASE CAPACITY RESERVATION ASSIGNMENT CONNECTION DATA_POLICY ORGANIZATION PROJECT BI_CAPACITY MODEL
    FUNCTION AGGREGATE PROCEDURE SEARCH VECTOR ROW ALL`),
);

/** From the kind of object on. */
export function otherObject(p: Parser): StatementBody | undefined {
  if (p.atAny(OTHER_OBJECTS)) return ignore(p);
  p.fail('TABLE, VIEW or another kind of object');
  return undefined;
}
