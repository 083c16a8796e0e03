// Procedures, functions, packages, triggers and types that touch the workspace's tables or run dynamic SQL.
import { getOrAdd, groupBy } from '../../model/collections';
import { endKey, type Entity } from '../../model/evidence';
import { compareText, count, listOf } from '../../model/text';
import type { Database } from '../core/database/database';
import { quoted } from '../core/database/dictionary';
import { asList, type Dependent, type Unit, unitKey, unitOf } from './dictionary';
import { isOfUsers, PROCEDURES, type Row, type RowSource, SOURCE } from './relations';

const UNITS_PER_SYNC = 200;
/** In the set's state: the last unit that was read, while more are waiting. */
const BOOKMARK = 'storedCodeAfter';
const TYPES = ['PROCEDURE', 'FUNCTION', 'PACKAGE', 'PACKAGE BODY', 'TRIGGER', 'TYPE', 'TYPE BODY'];
/** Of one line, and the same to Oracle and to JavaScript. EXECUTE may be on the line before IMMEDIATE. */
const DYNAMIC = String.raw`(^|\W)(IMMEDIATE|DBMS_SQL|OPEN\s+\S+\s+FOR)(\W|$)`;
const LONGEST_ROW = 4000;
const EXAMPLES = 5;
const BY_DEPENDENCY = "Oracle's dependencies, which do not tell a read from a write";

interface Code {
  readonly unit: Unit;
  readonly lines: Row[];
}

export class StoredCode {
  private readonly runningAsCaller = new Set<string>();

  constructor(
    private readonly source: RowSource,
    private readonly database: Database,
    private readonly dependents: ReadonlyMap<string, Dependent>,
  ) {}

  async observe(): Promise<void> {
    const code = this.source.isLive ? await this.nextUnits() : await this.exportedUnits();
    if (code.length === 0) return;
    const where = `${isOfUsers()} AND authid = 'CURRENT_USER'`;
    await this.source.read({ relation: PROCEDURES, select: 'DISTINCT owner, object_name, authid', where }, (row) => {
      if (row.authid === 'CURRENT_USER') this.runningAsCaller.add(`${row.owner}.${row.object_name}`);
    });
    const partial: string[] = [];
    for (const one of code) {
      await this.database.pause();
      if (!this.observeOne(one)) partial.push(`${one.unit.owner}.${one.unit.name}`);
    }
    if (partial.length > 0)
      this.database.collection.warn(
        `The code of ${listOf(partial, EXAMPLES)} could not be followed in full. It is hidden or wrapped, builds its SQL at run time, or names tables in its caller's schema.`,
      );
  }

  /** Those after the bookmark. Once all have been read, the next sync starts over. */
  private async nextUnits(): Promise<Code[]> {
    const { collection } = this.database;
    const units = this.touchingWanted();
    const where = `${isOfUsers()} AND type IN ${asList(TYPES)} AND REGEXP_LIKE(text, :1, 'i')`;
    const search = { relation: SOURCE, select: 'DISTINCT owner, name, type', where, binds: [DYNAMIC] };
    const found = await this.source.read(search, ({ owner = '', name = '', type = '' }) => {
      const unit = unitOf(owner, name, type);
      units.set(unitKey(unit), unit);
    });
    if (!found) return [];

    const all = [...units].sort(([a], [b]) => compareText(a, b));
    const after = all.filter(([key]) => compareText(key, collection.state[BOOKMARK] ?? '') > 0);
    const waiting = after.length > 0 ? after : all;
    const batch = waiting.slice(0, UNITS_PER_SYNC);
    const code = await this.codeOf(batch.map(([, unit]) => unit));
    if (!code) return [];

    const left = waiting.length - batch.length;
    collection.state[BOOKMARK] = left > 0 ? (batch.at(-1)?.[0] ?? '') : '';
    if (left > 0)
      collection.miss(
        `Stored code is read ${UNITS_PER_SYNC} units at a time. Sync again for the other ${count(left, 'unit')}.`,
      );
    return code;
  }

  private async codeOf(units: readonly Unit[]): Promise<Code[] | undefined> {
    const code = new Map(units.map((unit): [string, Code] => [unitKey(unit), { unit, lines: [] }]));
    if (units.length === 0) return [];
    const pairs = units.map((_, index) => `(:${2 * index + 1}, :${2 * index + 2})`);
    const where = `(owner, name) IN (${pairs.join(', ')})`;
    const binds = units.flatMap(({ owner, name }) => [owner, name]);
    const reading = await this.source.read({ relation: SOURCE, where, binds }, (line) =>
      code.get(unitKey(unitIn(line)))?.lines.push(line),
    );
    return reading?.isWhole ? [...code.values()] : undefined;
  }

  private async exportedUnits(): Promise<Code[]> {
    const touching = this.touchingWanted();
    const code = new Map([...touching].map(([key, unit]): [string, Code] => [key, { unit, lines: [] }]));
    const reading = await this.source.read({ relation: SOURCE }, (line) => {
      const unit = unitIn(line);
      if (isCode(unit)) getOrAdd(code, unitKey(unit), () => ({ unit, lines: [] })).lines.push(line);
    });
    if (!reading) this.database.collection.warn('The export has no source, so no stored code was read.');
    const [mayNameWanted, dynamic] = [this.database.textFilter(), new RegExp(DYNAMIC, 'i')];
    return [...code.values()].filter(
      ({ unit, lines }) =>
        touching.has(unitKey(unit)) || lines.some(({ text = '' }) => dynamic.test(text) || mayNameWanted(text)),
    );
  }

  private touchingWanted(): Map<string, Unit> {
    return new Map(
      [...this.dependents]
        .filter(([, { unit, tables }]) => isCode(unit) && tables.some((table) => this.database.wants(table)))
        .map(([key, { unit }]) => [key, unit]),
    );
  }

  /** Says whether it was followed in full. */
  private observeOne({ unit, lines }: Code): boolean {
    const { database } = this;
    const entity: Entity = { kind: 'entity', type: unit.type, id: `${unit.owner}.${unit.name}` };
    const isCallers = unit.type !== 'trigger' && this.runningAsCaller.has(entity.id);
    const texts = textsOf(lines);
    const hasBody = [...texts.keys()].some((type) => !['PACKAGE', 'TYPE'].includes(type));
    // A body has the rights of its specification.
    if (isCallers && unit.type === 'package' && !texts.has('PACKAGE'))
      texts.set('PACKAGE', `PACKAGE ${quoted(unit.name)} AUTHID CURRENT_USER AS END;`);
    const sql = [...texts]
      .sort(([a], [b]) => compareText(a, b))
      .map(([, text]) => `CREATE ${text}\n/\n`)
      .join('');
    const { edges, gaps } = database.underCodeNames(database.lineageOf(sql, unit.owner));
    for (const { to, ...edge } of edges)
      database.collection.observe({ ...edge, to: to ?? entity, basis: 'definition', by: to && [entity] });
    if (hasBody && gaps.length === 0) return true;

    // Under a caller's rights, the dependencies are only of the tables that it was compiled against.
    if (isCallers || /\bAUTHID\s+CURRENT_USER\b/i.test(sql)) return false;
    const followed = new Set(edges.flatMap(({ from, to }) => (to ? [from, to] : [from])).map(endKey));
    for (const table of this.dependents.get(unitKey(unit))?.tables ?? []) {
      const from = database.spelled(table);
      if (!followed.has(endKey(from)))
        database.collection.observe({ from, to: entity, basis: 'definition', via: BY_DEPENDENCY });
    }
    return false;
  }
}

function unitIn({ owner = '', name = '', type = '' }: Row): Unit {
  return unitOf(owner, name, type);
}

function isCode({ type }: Unit): boolean {
  return TYPES.includes(type.toUpperCase());
}

/** By type, such as `PACKAGE BODY`. */
function textsOf(lines: readonly Row[]): Map<string, string> {
  const byType = groupBy(lines, ({ type = '' }) => type.toUpperCase());
  return new Map(
    [...byType].map(([type, rows]) => {
      const byNumber = new Map(rows.map(({ line, text = '' }) => [Number(line), text]));
      const texts = [...byNumber].sort(([a], [b]) => a - b).map(([, text]) => text.replaceAll('\0', ''));
      // An export may have trimmed each line's end. A row of the greatest length goes on in the next.
      const ended = texts.map((text) =>
        text.endsWith('\n') || Buffer.byteLength(text) >= LONGEST_ROW ? text : `${text}\n`,
      );
      return [type, ended.join('')];
    }),
  );
}
