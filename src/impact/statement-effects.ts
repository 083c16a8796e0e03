import type { Graph } from '../graph/graph';
import { placeOfWritten } from '../graph/places';
import { outputsOf, persistentWrites, targetOf, unfollowedUse } from '../graph/statement-facts';
import { groupBy } from '../model/collections';
import type { Column } from '../model/column';
import { sourcesOf } from '../model/flow';
import type { Change } from '../model/impact';
import type { Output, Problem, StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { listOf } from '../model/text';
import { type Causes, concerning, preferring } from './causes';
import { fateOf, type Hit } from './hit';
import type { Pair } from './pairs';
import { rebindings } from './rebindings';
import { shifts } from './shifts';
import { byName, followingRenames, type Identify } from './signature';
import { type Found, within } from './within';

// What comparing a statement's lineage before and after shows.

export function effectsOn({ before, after, edited }: Pair, causes: Causes, graph: Graph): Hit[] {
  if (!after) return [];
  const changes = causes.near(after);
  const hits = newProblems(before, after, edited, changes);
  if (hits.length > 0 || !before || before.broken || after.broken) return hits;
  hits.push(...atTableLevel(before, after, changes), ...shifts(before, after, edited, changes));
  if (changes.length === 0) return hits;
  hits.push(...rebindings(before, after, edited, changes, graph), ...duplicates(before, after, changes));
  // Whoever edits a statement means its output to change.
  if (!edited) hits.push(...outputChanges(before, after, changes));
  return hits;
}

function newProblems(
  before: StatementLineage | undefined,
  after: StatementLineage,
  edited: boolean,
  changes: readonly Change[],
): Hit[] {
  const identity = ({ kind, key }: Problem): string => `${kind} ${key ?? ''}`;
  const old = new Set(within(before, ({ problems }) => problems).map(identity));
  const fresh = within(after, ({ problems }) => problems).filter((problem) => !old.has(identity(problem)));

  return [...groupBy(fresh, identity).values()].flatMap((problems): Hit[] => {
    const [problem] = problems as [Found<Problem>];
    const blamed =
      problem.key === undefined || !edited ? preferring(changes, problem.key) : concerning(changes, problem.key);
    // A fault of its own, in a new statement or in one that nothing reads, is for `check` to find.
    if (blamed.length === 0 && edited && (!before || before.broken || persistentWrites(after).length === 0)) return [];
    const [change] = concerning(blamed, problem.key);
    const reason =
      problem.kind === 'missing-column' && change?.column
        ? `names ${change.column.name}, which ${fateOf(change)}`
        : `fails, since ${lowerFirst(problem.message)}`;
    const effect = blamed.length > 0 || edited ? 'breaks' : 'possible';
    return [
      {
        statement: after,
        effect,
        reason,
        places: problems.map(({ place }) => place),
        changes: blamed,
        key: problem.key,
      },
    ];
  });
}

function lowerFirst(sentence: string): string {
  return sentence.replace(/^(?:The|There|This)\b/, (word) => word.toLowerCase()).replace(/\.$/, '');
}

/** Code whose columns we did not follow may name any that it is given. */
function atTableLevel(before: StatementLineage, after: StatementLineage, changes: readonly Change[]): Hit[] {
  return changes.flatMap((change): Hit[] => {
    const { table, column } = change;
    const place = column && change.kind !== 'column-added' && unfollowedUse(before, { table, key: column.key });
    const [present] = within(after, ({ unfollowed }) => unfollowed);
    if (!place || !present) return [];
    const reason = `reads ${table.text} in code whose columns were not followed, and may name ${column.name}`;
    return [
      {
        statement: after,
        effect: 'possible',
        reason,
        places: [place.source === present.place.source ? place : present.place],
        changes: [change],
      },
    ];
  });
}

/** A table or view cannot be created with two columns of one name. */
function duplicates(before: StatementLineage, after: StatementLineage, changes: readonly Change[]): Hit[] {
  return changes.flatMap((change): Hit[] => {
    const key = change.kind === 'column-added' ? change.column?.key : change.renamedTo?.key;
    // A repeated name has its position added to its key.
    const named = ({ definition }: StatementLineage): readonly Column[] =>
      definition?.schema?.columns.filter((column) => column.key.replace(/#\d+$/, '') === key) ?? [];
    const [, second] = named(after);
    if (!second || named(before).length > 1 || persistentWrites(after).length === 0) return [];
    const reason = `would have two columns called ${second.name}`;
    return [{ statement: after, effect: 'breaks', reason, places: starsBehind(after, [change]), changes: [change] }];
  });
}

function outputChanges(before: StatementLineage, after: StatementLineage, changes: readonly Change[]): Hit[] {
  return outputsOf(after).flatMap((output, index): Hit[] => {
    const old = outputsOf(before)[index];
    if (!old) return [];
    // A load that matches by name follows its own table's definition, which is the change itself.
    const followsTable = (name: string): boolean => {
      const reasons = changes.filter(({ column, renamedTo }) => column?.name === name || renamedTo?.text === name);
      return (
        !after.definition && reasons.length > 0 && reasons.every(({ table }) => table.key === targetOf(output)?.key)
      );
    };
    const lost = lostFrom(old, output, changes).filter((name) => !followsTable(name));
    const gained = lostFrom(output, old, changes).filter((name) => !followsTable(name));
    const star = starsBehind(after, changes);
    const hit = {
      statement: after,
      places: star,
      changes: changes.filter(({ column }) => !column || [...lost, ...gained].includes(column.name)),
    };
    const blamed = hit.changes.length > 0 ? hit : { ...hit, changes };

    if (after.definition?.bindsStar && lost.length > 0) {
      return [
        {
          ...blamed,
          effect: 'breaks',
          reason: `is a stored view whose * was bound to ${listOf(lost, 3)} when it was created`,
        },
      ];
    }
    const differences = [
      ...(lost.length > 0 ? [`loses ${listOf(lost, 3)}`] : []),
      ...(gained.length > 0 ? [`gains ${listOf(gained, 3)}`] : []),
    ];
    const keys = ({ columns }: Output): string => columns.map(({ key }) => key).join();
    if (differences.length === 0 && !('table' in output && !after.definition) && keys(old) !== keys(output))
      differences.push('has its columns reordered');
    if (differences.length > 0)
      return after.definition?.bindsStar ? [] : [{ ...blamed, effect: 'changes', reason: differences.join(' and ') }];

    const renamed = followingRenames(changes);
    const oldSources = new Set(old.columns.map(({ key, value }) => `${key} ${sourceIds(value, renamed)}`));
    const altered = output.columns.find(
      ({ name, key, value }) => !followsTable(name) && !oldSources.has(`${key} ${sourceIds(value, byName)}`),
    );
    if (!altered) return [];
    return [
      {
        ...blamed,
        effect: 'changes',
        reason: `computes ${altered.name} from other columns`,
        places: [placeOfWritten(altered.value, after)],
      },
    ];
  });
}

/** The columns that one output has and the other lacks, those behind an open `*` included. */
function lostFrom(from: Output, to: Output, changes: readonly Change[]): string[] {
  const kept = new Set(to.columns.map(({ key }) => key));
  const listed = from.columns.filter(({ key }) => !kept.has(key)).map(({ name }) => name);
  const excluded = ({ rests }: Output, key: string): number => rests.filter(({ except }) => except.has(key)).length;
  const unlisted = changes.flatMap(({ column }) =>
    column && from.rests.length > 0 && !kept.has(column.key) && excluded(to, column.key) > excluded(from, column.key)
      ? [column.name]
      : [],
  );
  return [...new Set([...listed, ...unlisted])];
}

function sourceIds(value: Column, identify: Identify): string {
  return [...new Set(sourcesOf(value).map(identify))].sort().join();
}

/** The first `*` over a changed table, or else the name of one. */
function starsBehind(statement: StatementLineage, changes: readonly Change[]): Place[] {
  const changed = new Set(changes.map(({ table }) => table.key));
  const overChanged = within(statement, ({ stars }) => stars).find(
    ({ columns, rests, start, end }) =>
      end > start && (rests.length > 0 || columns.flatMap(sourcesOf).some(({ table }) => changed.has(table.key))),
  );
  const name = within(statement, ({ tables }) => tables).find(({ table }) => changed.has(table.key));
  return [overChanged?.place ?? name?.place ?? placeIn(statement.source, statement)];
}
