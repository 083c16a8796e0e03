import {
  type Column,
  Constancy,
  NO_KEYS,
  NOTHING,
  type Rest,
  type Step,
  type TableColumn,
  tableColumn,
} from './column';
import type { NamePart } from './table-name';

/** Visits each column that feeds `column` once, itself first. Returning false from `visit` skips a step's inputs. */
export function walkInputs(column: Column, visit: (column: Column) => boolean): void {
  const pending = [column];
  const seen = new Set<Column>();
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (seen.has(next)) continue;
    seen.add(next);
    if (!visit(next) || next.kind === 'table') continue;
    for (let index = next.inputs.length - 1; index >= 0; index--) pending.push(next.inputs[index] as Column);
  }
}

/** The nearest persistent columns that feed `column`. One column may be listed twice, as two objects. */
export function sourcesOf(column: Column): TableColumn[] {
  const start = skipCopies(column);
  if (start.kind === 'table') return [start];
  // Most columns are one expression over plain copies, and need no record of what was visited.
  const direct: TableColumn[] = [];
  for (const input of start.inputs) {
    const source = skipCopies(input);
    if (source.kind !== 'table') return sourcesByWalking(start);
    direct.push(source);
  }
  return direct;
}

function sourcesByWalking(start: Step): TableColumn[] {
  const sources: TableColumn[] = [];
  walkInputs(start, (found) => {
    if (found.kind === 'table') sources.push(found);
    return true;
  });
  return sources;
}

function skipCopies(column: Column): Column {
  let current = column;
  while (current.kind === 'step' && current.inputs.length === 1 && current.derivation !== 'combination') {
    current = current.inputs[0] as Column;
  }
  return current;
}

/** The table columns that `column` is, under the same name: what a reference to it also refers to. */
export function namesakesOf(column: Column): TableColumn[] {
  const namesakes: TableColumn[] = [];
  walkInputs(column, (found) => {
    if (found.key !== column.key) return false;
    if (found.kind === 'table') namesakes.push(found);
    return found.kind === 'step' && found.naming === 'inherited';
  });
  return namesakes;
}

/** A rest, and all those whose columns it passes on. */
export function restsBehind(rest: Rest): Rest[] {
  const rests = new Set([rest]);
  for (const next of rests) if (next.kind === 'star') for (const input of next.inputs) rests.add(input);
  return [...rests];
}

/** The keys that none of the rests holds. */
export function absentFromAll(rests: readonly Rest[]): string[] {
  return [...(rests[0]?.except ?? NO_KEYS)].filter((key) => rests.every((rest) => rest.except.has(key)));
}

/** The column called `name` among those that `rest` stands for. `made` keeps shared inputs shared. */
export function materialise(rest: Rest, name: NamePart, made = new Map<Rest, Column>()): Column {
  const pending = [rest];
  for (let next = pending.at(-1); next; next = pending.at(-1)) {
    const waiting = next.kind === 'star' ? next.inputs.filter((input) => !made.has(input)) : NOTHING;
    if (waiting.length > 0) {
      for (const input of waiting) pending.push(input);
      continue;
    }
    if (!made.has(next)) made.set(next, columnOf(next, name, made));
    pending.pop();
  }
  return made.get(rest) as Column;
}

function columnOf(rest: Rest, name: NamePart, made: ReadonlyMap<Rest, Column>): Column {
  if (rest.kind === 'table') return tableColumn(rest.table, name);
  const passesOn = rest.kind === 'star';
  const step: Step = {
    kind: 'step',
    dataset: rest.dataset,
    start: rest.start,
    end: rest.end,
    name: name.text,
    key: name.key,
    naming: passesOn ? 'inherited' : 'own',
    derivation: passesOn ? 'star' : 'expression',
    expression: rest,
    inputs: passesOn
      ? rest.inputs.filter((input) => !input.except.has(name.key)).map((input) => made.get(input) as Column)
      : rest.inputs,
    type: undefined,
    constancy: Constancy.Varying,
    literals: NOTHING,
  };
  return !passesOn && rest.unfollowed ? { ...step, unfollowed: rest.unfollowed } : step;
}
