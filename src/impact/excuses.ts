import { type Acknowledgement, acknowledgementsIn, acknowledges } from '../model/acknowledgement';
import { groupBy } from '../model/collections';
import type { Change } from '../model/impact';
import { placeIn } from '../model/location';
import { endsWithParts } from '../model/table-name';
import type { Workspace } from '../workspace/workspace';
import type { Excuse } from './consequences';
import type { Difference } from './pairs';

const RULE = 'schema-break';

/** Only a comment that the change itself adds counts. One left from last year would otherwise excuse every break. */
export function excusesIn({ before, after, changedPaths }: Difference): Excuse {
  const written = (workspace: Workspace): Acknowledgement[] =>
    changedPaths.flatMap((path) => {
      const file = workspace.file(path);
      const all = file ? acknowledgementsIn(file.source, file.comments, workspace.statementsOf(path)) : [];
      return all.filter(({ rule, reason }) => rule === RULE && reason !== '');
    });
  const old = groupBy(written(before), ({ reason }) => reason);
  const fresh = written(after).filter(({ reason }) => !old.get(reason)?.pop());
  if (fresh.length === 0) return () => undefined;

  const ofChange = (change: Change): Acknowledgement | undefined =>
    fresh.find(
      (comment) =>
        [change.place, change.anchor].some((place) => place && acknowledges(comment, RULE, place)) ||
        namesFirst(comment, change),
    );
  return ({ statement, places = [], causes }) => {
    const start = statement ? [placeIn(statement.source, { start: statement.start, end: statement.start })] : [];
    const own = fresh.find((comment) => [...places, ...start].some((place) => acknowledges(comment, RULE, place)));
    const ofCauses = causes.map(ofChange);
    return (own ?? (ofCauses.every(Boolean) ? ofCauses[0] : undefined))?.reason;
  };
}

/** A deleted line or file has no place for a comment, so one anywhere may start with the name of what went. */
function namesFirst({ reason }: Acknowledgement, { table, column }: Change): boolean {
  const name = (reason.split(/[\s,:;]/)[0] ?? '').replaceAll('`', '').toLowerCase().split('.');
  const parts = table.parts.map((part) => part.toLowerCase());
  return (
    endsWithParts(parts, name) || (column !== undefined && endsWithParts([...parts, column.key.toLowerCase()], name))
  );
}
