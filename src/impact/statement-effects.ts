import type { Graph } from '../graph/graph';
import { placeOfWritten } from '../graph/places';
import { outputsOf, persistentWrites, unfollowedUse, withThoseBehind } from '../graph/statement-facts';
import { groupBy } from '../model/collections';
import type { Column } from '../model/column';
import { namesakesOf, sourcesOf } from '../model/flow';
import type { Change } from '../model/impact';
import type { Alignment, Output, Problem, StatementLineage } from '../model/lineage';
import { type Place, placeIn } from '../model/location';
import { listOf } from '../model/text';
import { type Causes, concerning, preferring } from './causes';
import { fateOf, type Hit } from './hit';
import type { Pair } from './pairs';
import { byName, followingRenames, type Identify } from './signature';

// What comparing a statement's lineage before and after shows.

type Found<Item> = Item & { readonly place: Place };

function within<Item extends { readonly start: number; readonly end: number }>(
  statement: StatementLineage | undefined,
  items: (part: StatementLineage) => readonly Item[],
): Found<Item>[] {
  const parts = statement ? withThoseBehind(statement) : [];
  return parts.flatMap((part) => items(part).map((item) => ({ ...item, place: placeIn(part.source, item) })));
}

export function effectsOn({ before, after, edited }: Pair, causes: Causes, graph: Graph): Hit[] {
  if (!after) return [];
  const changes = causes.near(after);
  const hits = newProblems(before, after, edited, changes);
  if (hits.length > 0 || !before || before.broken || after.broken) return hits;
  hits.push(...atTableLevel(before, after, changes), ...shifts(before, after, edited, changes));
  // Whoever edits a statement means its output to change.
  if (!edited && changes.length > 0)
    hits.push(...rebindings(before, after, changes, graph), ...outputChanges(before, after, changes));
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
    return [{ statement: after, effect, reason, places: problems.map(({ place }) => place), changes: blamed }];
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

/** A positional match that has as many columns as before, but now pairs them differently. */
function shifts(before: StatementLineage, after: StatementLineage, edited: boolean, changes: readonly Change[]): Hit[] {
  const [old, current] = [
    within(before, ({ alignments }) => alignments),
    within(after, ({ alignments }) => alignments),
  ];
  if (old.length !== current.length) return [];
  return current.flatMap((alignment, index): Hit[] => {
    const moved = movedIn(old[index] as Alignment, alignment);
    if (!moved) return [];
    const reason = `matches columns by position, and now puts ${moved.value.name} into ${moved.slot.name}`;
    // In an edited statement, the swap may be the very fix that was meant.
    return [{ statement: after, effect: edited ? 'possible' : 'breaks', reason, places: [alignment.place], changes }];
  });
}

function movedIn(old: Alignment, current: Alignment): { readonly slot: Column; readonly value: Column } | undefined {
  const slotOf = new Map(old.values.map((value, index) => [value.key, old.slots[index]?.key]));
  const valueOf = new Map(old.slots.map((slot, index) => [slot.key, old.values[index]?.key]));
  const index = current.slots.findIndex(({ key }, at) => {
    const value = current.values[at]?.key;
    if (value === undefined || value === key || valueOf.get(key) === value) return false;
    // A column that is new on its side is a rename in place, unless its partner had another that is still there.
    const lostItsValue = current.values.some((other) => other.key === valueOf.get(key));
    return lostItsValue || (slotOf.has(value) && current.slots.some((other) => other.key === slotOf.get(value)));
  });
  const [slot, value] = [current.slots[index], current.values[index]];
  return slot && value ? { slot, value } : undefined;
}

/** A name that still resolves, but to another column. */
function rebindings(
  before: StatementLineage,
  after: StatementLineage,
  changes: readonly Change[],
  graph: Graph,
): Hit[] {
  const [old, current] = [
    within(before, ({ references }) => references),
    within(after, ({ references }) => references),
  ];
  if (old.length !== current.length) {
    const [key] = [...current, ...old].filter(({ role }) => role === 'natural join');
    const place = current.find(({ role }) => role === 'natural join')?.place ?? placeIn(after.source, after);
    return key
      ? [
          {
            statement: after,
            effect: 'changes',
            reason: 'joins naturally, and now on other columns',
            places: [place],
            changes,
          },
        ]
      : [];
  }
  return current.flatMap(({ column, place }, index): Hit[] => {
    const [was, is] = [namesakesOf(old[index]?.column ?? column), namesakesOf(column)];
    const blamed = concerning(changes, column.key);
    const [change] = blamed;
    if (!change || was.map(byName).join() === is.map(byName).join()) return [];
    // The statement ran, so the name was in only one of its tables. A table that merely might have it does not.
    const [owner] = is;
    const isGuess = was.length > 0 && owner !== undefined && !graph.tableOf(owner.table).statedColumns.has(owner.key);
    const reason = isGuess
      ? `names ${column.name}, which ${fateOf(change)}`
      : `names ${column.name}, which now means ${owner ? `${owner.table.text}.${owner.name}` : 'an alias'}`;
    return [{ statement: after, effect: isGuess ? 'breaks' : 'changes', reason, places: [place], changes: blamed }];
  });
}

function outputChanges(before: StatementLineage, after: StatementLineage, changes: readonly Change[]): Hit[] {
  return outputsOf(after).flatMap((output, index): Hit[] => {
    const old = outputsOf(before)[index];
    if (!old) return [];
    const lost = lostFrom(old, output, changes);
    const gained = lostFrom(output, old, changes);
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
    const altered = output.columns.find(({ key, value }) => !oldSources.has(`${key} ${sourceIds(value, byName)}`));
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
