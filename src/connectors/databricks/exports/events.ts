// Does for exported lineage what the warehouse does for a live sync: one row an edge, with its distinct events by day.
import { getOrAdd } from '../../../model/collections';
import { dayOf, endKey, entityKey, type Window } from '../../../model/evidence';
import { DigestSet } from '../../core/digest-set';
import { BadRow, type ExportedRow, isRounded } from '../../core/exported-row';
import { earliest, latest, widened } from '../../core/sightings';
import { datasetOf, entityOf, type LineageRow, type LineageRows } from '../lineage-rows';
import { effectOf, type StatementKind } from '../statement-effect';
import { entityIn } from './entities';
import { END_COLUMNS, type LineageColumn } from './tables';

interface Group {
  readonly row: LineageRow;
  readonly seen: { firstSeen: string; lastSeen: string; readonly days: Record<string, number> };
  lastUntyped?: string;
}

/** Groups are handed on when there are this many, so that edges that nobody wants do not pile up. */
const MAX_GROUPS = 20_000;
/** Of the statements that re-created a table only the last counts, but rows come in any order. */
const MAX_RESETS = 8;
/** A spreadsheet may drop the seconds. */
const MOMENT_MS = 60_000;
const DAY_MS = 86_400_000;

export class Events {
  /** The days of the first and the last event. */
  window: Window | undefined;
  private readonly groups = new Map<string, Group>();
  private readonly counted = new DigestSet();
  private readonly tableEdges = new DigestSet();
  /** By target, then by statement: the time of its earliest lineage. */
  private readonly resets = new Map<string, { readonly row: LineageRow; readonly times: Map<string, string> }>();

  constructor(
    private readonly rows: LineageRows,
    private readonly kindOf: (statement: string) => StatementKind,
  ) {}

  /** All of `table_lineage` must come before `column_lineage`. */
  add(exported: ExportedRow<LineageColumn>, level: 'table' | 'column'): void {
    const row = lineageRowOf(exported);
    const written = exported.time('event_time', 'event_date');
    const [from, to] = (['source', 'target'] as const).map((side) => {
      const dataset = datasetOf(row, side);
      if (!dataset && row[`${side}_table_name`] !== undefined) throw new BadRow(`its ${side} has no catalog or schema`);
      return dataset && endKey(dataset);
    });
    if (from === undefined && to === undefined) throw new BadRow('it names neither a source nor a target');
    const statement = exported.text('statement_id');
    const time = level === 'column' && statement === undefined ? this.besideReset(to, written) : written;
    this.window = widened(this.window, time);

    const kind = statement === undefined ? 'unknown' : this.kindOf(statement);
    if (to !== undefined && statement !== undefined && effectOf(kind, from !== undefined) === 'resets')
      this.noteReset(to, statement, row, time);

    const id = exported.text('event_id');
    const event = id !== undefined && !isRounded(id) ? id : (statement ?? `${exported.text('entity_run_id')} ${time}`);
    const edge = `${from}\n${to ?? entityKey(entityOf(row))}\n${row.direct_access === false}`;
    if (level === 'table') this.tableEdges.add(edge);
    else this.count(`${edge}\n${row.source_column_name}\n${row.target_column_name}`.toLowerCase(), row, event, time);
    // An edge between columns is one between their tables, even if the export lacks that row.
    if (level === 'table' || !this.tableEdges.has(edge))
      this.count(edge, { ...row, source_column_name: undefined, target_column_name: undefined }, event, time, kind);
  }

  finish(): void {
    this.handOn();
    for (const { row, times } of this.resets.values())
      for (const time of times.values()) this.rows.addWrite(row, 'resets', time);
  }

  /**
   * A column's row that does not name its statement may be dated a moment before the same statement's row for the
   * table, or only by its day. It must not go stale by its own statement.
   */
  private besideReset(target: string | undefined, time: string): string {
    const slack = time.endsWith('T00:00:00.000Z') ? DAY_MS : MOMENT_MS;
    const resets = [...(this.resets.get(target ?? '')?.times.values() ?? [])];
    return resets.filter((reset) => Date.parse(reset) - Date.parse(time) < slack).reduce(latest, time);
  }

  /** `kind` is given for an edge between tables, which alone says how its target was written. */
  private count(edge: string, row: LineageRow, event: string, time: string, kind?: StatementKind): void {
    if (this.groups.size >= MAX_GROUPS) this.handOn();
    // One event may be listed under a job and under its notebook, and is still one run.
    const group = getOrAdd(this.groups, `${edge}\n${row.entity_type}\n${row.entity_id}`, (): Group => ({
      row,
      seen: { firstSeen: time, lastSeen: time, days: {} },
    }));
    const { seen } = group;
    seen.firstSeen = earliest(seen.firstSeen, time);
    seen.lastSeen = latest(seen.lastSeen, time);
    if (this.counted.add(`${edge}\n${event}`)) seen.days[dayOf(time)] = (seen.days[dayOf(time)] ?? 0) + 1;
    if (kind === 'unknown') group.lastUntyped = latest(group.lastUntyped ?? time, time);
  }

  private noteReset(target: string, statement: string, row: LineageRow, time: string): void {
    const { times } = getOrAdd(this.resets, target, () => ({ row, times: new Map<string, string>() }));
    times.set(statement, earliest(times.get(statement) ?? time, time));
    if (times.size > MAX_RESETS) times.delete([...times].reduce((a, b) => (a[1] < b[1] ? a : b))[0]);
  }

  private handOn(): void {
    for (const { row, seen, lastUntyped } of this.groups.values()) {
      this.rows.addLineage(row, seen);
      if (lastUntyped !== undefined) this.rows.addWrite(row, 'unknown', lastUntyped);
    }
    this.groups.clear();
  }
}

function lineageRowOf(exported: ExportedRow<LineageColumn>): LineageRow {
  const row: { -readonly [Column in keyof LineageRow]: LineageRow[Column] } = {};
  for (const column of END_COLUMNS) row[column] = exported.text(column);
  row.direct_access = exported.flag('direct_access');
  const type = exported.text('entity_type');
  const inMetadata = (): ReturnType<typeof entityIn> => entityIn(exported.json('entity_metadata'), type);
  const id = exported.id('entity_id', () => inMetadata().entity_id);
  return Object.assign(row, { entity_type: type, entity_id: id }, id === undefined && inMetadata());
}
