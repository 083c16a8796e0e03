import { NOTHING } from '../model/column';
import type { Gap } from '../model/gap';
import type { StatementLineage } from '../model/lineage';

const statements = new WeakMap<Gap, StatementLineage>();

/** Stands for code that is a gap and nothing else, so that it can be reported as a consumer. */
export function statementFor(gap: Gap): StatementLineage {
  const statement = statements.get(gap) ?? {
    source: gap.source,
    start: gap.statement.start,
    end: gap.statement.end,
    verb: 'code',
    broken: false,
    passedOver: true,
    definition: undefined,
    alterations: NOTHING,
    droppedSchema: undefined,
    writes: NOTHING,
    result: undefined,
    tables: NOTHING,
    references: NOTHING,
    stars: NOTHING,
    ctes: NOTHING,
    through: NOTHING,
    unfollowed: NOTHING,
    alignments: NOTHING,
    problems: NOTHING,
    gaps: NOTHING,
  };
  statements.set(gap, statement);
  return statement;
}
