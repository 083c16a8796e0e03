// What the rules say of the path.
import type { Divergence } from '../../graph/divergence';
import { acknowledgementsIn, acknowledges } from '../../model/acknowledgement';
import type { ExhibitBody, RuleCheck } from '../../model/exhibit';
import type { StatementLineage } from '../../model/lineage';
import { locate } from '../../model/location';
import { encloses } from '../../model/span';
import { UserError } from '../../model/user-error';
import { describeDivergence, placeOfDivergence, ruleDivergence } from '../../rules/rule-divergence';
import type { Workspace } from '../../workspace/workspace';
import type { Checker } from '../checker';
import { checkExpectations } from '../expectations';
import { findName } from '../find-name';
import { idOf, type Stored } from './hops';

/** The business rules for the columns on the path. One that is acknowledged or switched off is shown all the same. */
export function ruleChecks(workspace: Workspace, stops: readonly Stored[]): RuleCheck[] {
  const ids = new Set(stops.map(idOf));
  const isOnPath = (name: string): boolean => {
    try {
      const { table, column } = findName(workspace, name);
      return ids.has(idOf({ table, column })) || ids.has(idOf({ table }));
    } catch (error) {
      // A rule that names nothing for certain may be meant for this path.
      if (error instanceof UserError) return true;
      throw error;
    }
  };
  const { divergences, unplaced } = checkExpectations(workspace);
  return (workspace.config.expect ?? [])
    .filter(({ column }) => isOnPath(column))
    .map((expectation) => {
      const { column, rule, sources, line } = expectation;
      const faults = unplaced.filter((fault) => fault.expectation === expectation);
      const found = divergences.filter((divergence) => divergence.expectation === expectation);
      return {
        column,
        rule,
        sources,
        line,
        outcome: faults.length > 0 ? 'unchecked' : outcomeOf(found),
        messages: [
          ...faults.map(({ message }) => message),
          ...found.map((divergence) => describeDivergence(divergence, workspace.graph)),
        ],
        reason: found[0] && reasonFor(workspace, found[0]),
      };
    });
}

function outcomeOf(divergences: readonly Divergence[]): RuleCheck['outcome'] {
  if (divergences.length === 0) return 'holds';
  return divergences.every(({ isSilence }) => isSilence) ? 'unconfirmed' : 'differs';
}

function reasonFor(workspace: Workspace, divergence: Divergence): string | undefined {
  const place = placeOfDivergence(workspace.graph, divergence);
  const file = place && workspace.file(place.source.path);
  if (!file) return undefined;
  return acknowledgementsIn(file.source, file.comments, workspace.statementsOf(place.source.path)).find((comment) =>
    acknowledges(comment, ruleDivergence.name, place),
  )?.reason;
}

/** Gaps, hard-coded values and business rules have sections of their own, which leaves the missing columns. */
export function findingsIn(checker: Checker, statements: readonly StatementLineage[]): ExhibitBody['findings'] {
  return [...new Set(statements.map(({ source }) => source.path))]
    .sort()
    .flatMap((path) => checker.results(path))
    .filter(
      ({ rule, place }) =>
        rule === 'missing-column' &&
        statements.some((statement) => statement.source === place.source && encloses(statement, place)),
    )
    .map(({ message, place }) => ({ message, location: locate(place) }));
}
