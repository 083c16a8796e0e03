// Choosing a statement's rule by its first word, and the statements that most dialects write alike.
import type { AlterAction, ObjectName, StatementBody } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { forgetReads, ignore } from '../ignored';
import { commaList, type Rule } from '../lists';
import { block } from '../scripts';

export interface StatementTable {
  /** By first word. */
  readonly rules: Readonly<Partial<Record<string, Rule<StatementBody>>>>;
  /** The first words of statements with no bearing on lineage: those that need more words, and those that need none. */
  readonly ignored: string;
  readonly ignoredAlone: string;
}

/** The rules import each other, so their table is made on first use. */
export function byFirstWord(makeTable: () => StatementTable): Rule<StatementBody> {
  let rules: ReadonlyMap<string, Rule<StatementBody> | undefined> | undefined;
  return (p) => {
    rules ??= indexed(makeTable());
    const rule = rules.get(p.token.tag);
    if (rule === undefined) p.fail('a statement');
    return rule?.(p);
  };
}

function indexed({ rules, ignored, ignoredAlone }: StatementTable): Map<string, Rule<StatementBody> | undefined> {
  const index = new Map(Object.entries(rules));
  for (const word of words(ignored)) index.set(word, ignore);
  for (const word of words(ignoredAlone)) index.set(word, (p) => ignore(p, false));
  return index;
}

/** A statement that is part of another, as a task's is. */
export function innerStatement(p: Parser): StatementBody | undefined {
  p.enter();
  const body = p.dialect.grammar.statement?.(p);
  p.leave();
  return body;
}

/** The statement after EXPLAIN and its options. */
export function explained(p: Parser): undefined {
  innerStatement(p);
  forgetReads(p);
}

/** The changes of an ALTER, with commas between them. One that leaves the columns as they are gives no action. */
export function alterations(p: Parser, table: ObjectName, change: Rule<readonly AlterAction[]>): StatementBody {
  const actions = commaList(p, change).flat();
  return actions.length > 0 ? { kind: 'alter', table, actions } : mention('ALTER', table);
}

export function mention(verb: string, table: ObjectName): StatementBody {
  return { kind: 'ignored', mention: { verb, table, columns: NONE } };
}

/** One statement that does the work of several, as TRUNCATE of a list does. Each may read what the whole has named. */
export function several(p: Parser, bodies: readonly StatementBody[]): StatementBody | undefined {
  if (bodies.length <= 1) return bodies[0];
  const { start, ctes, tables, functions } = p.notes;
  const whole = { ctes, tables, functions: [...functions], broken: p.hasFailed(), start, end: p.previousEnd };
  return block(
    bodies.map((body) => ({ ...whole, body })),
    'once',
  );
}
