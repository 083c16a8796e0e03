// `DeltaTable`. Where its conditions and values are SQL strings, it is followed as the statement that it stands for.
import { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import { frameOf } from './frames';
import type { Run } from './run';
import { columnOf, commaList, expressionOf, pathTable, tableName } from './spelling';
import { argument, type Call, type Delta, type Frame, isNone, NONE, unknown, type Value } from './values';

const WHEN = /^when(Matched|NotMatched|NotMatchedBySource)(UpdateAll|InsertAll|Update|Insert|Delete)$/;
const CASES: Readonly<Record<string, string>> = {
  Matched: 'MATCHED',
  NotMatched: 'NOT MATCHED',
  NotMatchedBySource: 'NOT MATCHED BY SOURCE',
};
const WHOLE_ROW: Readonly<Record<string, string>> = {
  UpdateAll: 'UPDATE SET *',
  InsertAll: 'INSERT *',
  Delete: 'DELETE',
};

export function openDelta(call: Call, run: Run): Delta | undefined {
  const name = argument(call, 1, 'tableOrViewName', 'path');
  if (call.name === 'forName') return { kind: 'delta', table: tableName(name, call.at, run), clauses: [] };
  return call.name === 'forPath' && name
    ? { kind: 'delta', table: pathTable(name, call.at, run), clauses: [] }
    : undefined;
}

export function callDelta(delta: Delta, call: Call, run: Run): Value {
  const { name, at } = call;
  const sql = sqlAt(at);
  const [, when, action = ''] = WHEN.exec(name) ?? [];
  if (when !== undefined) {
    const condition = conditionOf(call, 'AND');
    const effect = actionOf(action, call);
    const clause = condition && effect && sql` WHEN ${CASES[when] ?? ''}${condition} THEN ${effect}`;
    return { ...delta, clauses: [...delta.clauses, clause] };
  }
  switch (name) {
    case 'alias':
      return { ...delta, alias: columnOf(argument(call, 0, 'aliasName')) };
    case 'toDF':
      return run.reads.open({ kind: 'table', relation: delta.table, at }, false);
    case 'withSchemaEvolution':
      return { ...delta, evolves: true };
    case 'merge': {
      const on = expressionOf(argument(call, 1, 'condition'));
      return { ...delta, source: frameOf(argument(call, 0, 'source')), clauses: [on && sql` ON ${on}`] };
    }
    case 'execute':
      run.output.statement(mergeOf(delta, at, run) ?? unfollowedChange(delta, at, run), at);
      return NONE;
    case 'update':
    case 'delete': {
      const where = conditionOf(call, 'WHERE');
      const target = sql`${delta.table}${aliasOf(delta.alias)}`;
      const set = assignmentsOf(call);
      const change = name === 'delete' ? sql`DELETE FROM ${target}` : set && sql`UPDATE ${target} SET ${set}`;
      run.output.statement(where && change ? sql`${change}${where}` : unfollowedChange(delta, at, run), at);
      return NONE;
    }
    default:
      return unknown(at.text);
  }
}

function mergeOf({ table, alias, source, clauses, evolves }: Delta, at: MappedText, run: Run): MappedText | undefined {
  if (!source || clauses.length < 2 || !clauses.every((clause) => clause !== undefined)) return undefined;
  const using = sqlAt(at)`${run.reads.relation(source, at)}${aliasOf(source.alias)}`;
  const merge = evolves ? 'MERGE WITH SCHEMA EVOLUTION' : 'MERGE';
  return sqlAt(at)`${merge} INTO ${table}${aliasOf(alias)} USING ${using}${MappedText.join(clauses)}`;
}

/** A change whose conditions or values are Python: it reads the table and the source, and writes the table. */
function unfollowedChange({ table, source }: Delta, at: MappedText, run: Run): MappedText {
  const inputs: Frame['inputs'] = [...(source?.inputs ?? []), { kind: 'table', relation: table, at }];
  return sqlAt(at)`INSERT INTO ${table} BY NAME ${run.reads.query({ ...frameOf(NONE), inputs }, at)}`;
}

function aliasOf(alias: MappedText | undefined): MappedText {
  return alias ? sqlAt(alias)` AS ${alias}` : MappedText.EMPTY;
}

function conditionOf(call: Call, keyword: string): MappedText | undefined {
  const given = argument(call, 0, 'condition');
  if (isNone(given)) return call.open ? undefined : MappedText.EMPTY;
  const condition = expressionOf(given);
  return condition && sqlAt(call.at)` ${keyword} ${condition}`;
}

function pairsOf(call: Call): (readonly [Value, Value])[] | undefined {
  const values = argument(call, 1, 'set', 'values');
  return values?.kind === 'dict' ? [...values.entries.values()] : undefined;
}

function assignmentsOf(call: Call): MappedText | undefined {
  const assignments = pairsOf(call)?.map(([key, value]) => {
    const column = columnOf(key);
    const expression = expressionOf(value);
    return column && expression && sqlAt(call.at)`${column} = ${expression}`;
  });
  return commaList(assignments, call.at);
}

function actionOf(action: string, call: Call): MappedText | undefined {
  const sql = sqlAt(call.at);
  const whole = WHOLE_ROW[action];
  if (whole !== undefined) return sql`${whole}`;
  if (action === 'Update') {
    const assignments = assignmentsOf(call);
    return assignments && sql`UPDATE SET ${assignments}`;
  }
  const pairs = pairsOf(call);
  const columns = commaList(
    pairs?.map(([key]) => columnOf(key)),
    call.at,
  );
  const values = commaList(
    pairs?.map(([, value]) => expressionOf(value)),
    call.at,
  );
  return columns && values && sql`INSERT (${columns}) VALUES (${values})`;
}
