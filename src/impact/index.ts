import { placeOfColumn } from '../graph/places';
import { compareStatements, persistentWrites } from '../graph/statement-facts';
import type { Table } from '../graph/table';
import { columnId, type TableColumn } from '../model/column';
import type { Change, Impact } from '../model/impact';
import { EFFECTS } from '../model/impact-report';
import { placeIn } from '../model/location';
import type { Workspace } from '../workspace/workspace';
import { type Carried, Causes } from './causes';
import { ColumnChanges } from './column-changes';
import { Consequences } from './consequences';
import { excusesIn } from './excuses';
import { lostGraphNames, onDeclarations } from './graph-effects';
import type { Hit } from './hit';
import { LinkedEffects } from './linked-effects';
import { lostLocalNames } from './local-names';
import { type Difference, differenceBetween, type Pair } from './pairs';
import { effectsOf } from './reader-effects';
import { followingRenames, Signatures } from './signature';
import { effectsOn } from './statement-effects';
import { droppedWithSchemas, removal, tableChangeOf } from './table-changes';
import { tableDifferences } from './table-difference';
import { vacancyIn } from './vacancy';

export { consumersOutsideCode } from './linked-effects';
export { lookalikesOf } from './lookalikes';
export { type Difference, differenceBetween } from './pairs';

/** What the edits between two revisions do to the statements that read their tables. */
export function impactOf(difference: Difference): Impact {
  const { made, carried } = changesIn(difference);
  return follow(
    difference,
    made.map((change) => placed(change, difference)),
    carried,
  );
}

/** What would follow if a table, or one of its columns, were dropped. */
export function impactOfDropping(before: Workspace, table: Table, column: TableColumn | undefined): Impact {
  const after = column ? before.forkWithout(column) : before;
  const difference = differenceBetween({ before, after });
  const drop: Change = column
    ? {
        kind: 'column-dropped',
        table: table.name,
        column: { name: column.name, key: column.key },
        description: `${table.name.text}.${column.name} is dropped`,
        place: placeOfColumn(before.graph, column),
        certain: true,
      }
    : removal(table.name, undefined, table.place, true);
  const carried = changesIn(difference).carried.filter(({ change }) => change.table.key !== table.key);
  return follow(difference, [drop], carried);
}

function changesIn(difference: Difference): { readonly made: Change[]; readonly carried: Carried[] } {
  const made = droppedWithSchemas(difference);
  const carried: Carried[] = [];
  const signatures = new Signatures();
  const surviving: ColumnChanges[] = [];
  for (const table of tableDifferences(difference)) {
    const whole = tableChangeOf(table, difference);
    if (made.some((change) => change.by?.droppedSchema && change.table.key === table.before.key)) continue;
    if (whole) made.push(whole);
    if (!table.after || (whole && whole.kind !== 'load-removed')) continue;

    const columns = new ColumnChanges(table, table.after, signatures);
    const carriers = table.after.writes.map(({ statement }) => statement);
    for (const change of columns.structural(difference.before.graph)) {
      if (table.edits.length > 0) made.push(change);
      else carried.push({ change, carriers });
    }
    if (!whole) surviving.push(columns);
  }
  const identify = followingRenames([...made, ...carried.map(({ change }) => change)]);
  const retyped = new Set(
    made.map(({ kind, table, column }) => kind === 'column-retyped' && columnId(table.key, column?.key ?? '')),
  );
  const recomputed = surviving
    .flatMap((columns) => columns.expressions(identify))
    .filter(({ table, column }) => !retyped.has(columnId(table.key, column?.key ?? '')));
  return { made: made.concat(recomputed), carried };
}

/** A change whose statement is gone is shown at the top of its file, if that is still there. */
function placed(change: Change, { before, after }: Difference): Change {
  const source = change.place?.source;
  const present = source && after.file(source.path)?.source;
  if (!source || source === present || source !== before.file(source.path)?.source) return change;
  return present ? { ...change, place: { source: present, start: 0, end: 0 } } : { ...change, isInBase: true };
}

function follow(difference: Difference, edits: readonly Change[], carried: readonly Carried[]): Impact {
  const { before, after, pairs } = difference;
  const unbound = [...lostLocalNames(difference), ...lostGraphNames(difference)];
  const localChanges = new Map(
    unbound.flatMap(({ changes }) => changes).map((change) => [change, placed(change, difference)]),
  );
  const made = [...edits, ...localChanges.values()];
  const causes = new Causes(made, carried);
  const consequences = new Consequences(
    after.graph,
    causes,
    excusesIn(difference),
    new LinkedEffects(before.graph, after.graph),
  );
  const ownFaults: Change[] = [];

  for (const hit of unbound)
    consequences.add({ ...hit, changes: hit.changes.flatMap((change) => localChanges.get(change) ?? []) });
  for (const pair of pairs) {
    for (const hit of effectsOn(pair, causes, after.graph)) {
      const fault = hit.changes.length === 0 && pair.edited ? ownFault(hit, pair) : undefined;
      if (fault) ownFaults.push(fault);
      consequences.add(hit, fault);
    }
  }
  const edited = new Set(pairs.filter((pair) => pair.edited).map((pair) => pair.after));
  for (const change of causes.all()) {
    consequences.addLinked(change);
    for (const hit of onDeclarations(change, difference)) consequences.add(hit);
    for (const hit of effectsOf(change, after)) {
      // Whoever edits a statement along with a type that it uses has seen to it.
      if (change.kind !== 'column-retyped' || hit.effect === 'breaks' || !edited.has(hit.statement))
        consequences.add(hit);
    }
  }
  const { affected, linked } = consequences.finish();
  return {
    changes: [...made, ...ownFaults],
    affected: affected.toSorted(
      (a, b) => EFFECTS.indexOf(a.effect) - EFFECTS.indexOf(b.effect) || compareStatements(a.statement, b.statement),
    ),
    linked,
  };
}

/** An edit that spoils the very load it is made in, such as a line gone from a positional INSERT. */
function ownFault({ statement, effect, key }: Hit, pair: Pair): Change | undefined {
  const [write] = persistentWrites(statement);
  if (!write) return undefined;
  const description = `The load of ${write.table.text} ${effect === 'breaks' ? 'no longer runs' : 'matches its columns differently'}`;
  return {
    kind: 'load-broken',
    table: write.table,
    column: undefined,
    description,
    place: vacancyIn(pair, key) ?? placeIn(statement.source, write),
    anchor: placeIn(statement.source, write),
    certain: true,
  };
}
