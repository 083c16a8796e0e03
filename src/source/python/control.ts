// Branches. Every path that may run is followed, and values that differ between them become unknown.
import { extentOf, type Statement } from './blocks';
import { ALWAYS, MAX_OPTIONS, optionsOf, outcomesOf } from './choices';
import { evaluate } from './expressions';
import { settleIn } from './homes';
import { type Node } from './node';
import type { Context, Flow } from './run';
import type { Changes } from './scope';
import { executeBlock } from './statements';
import { truthOf, type When } from './values';

export type Path = () => Flow;

const IS_MAIN = /^__name__\s*==\s*['"]__main__['"]$/;

/** `whens` tell what holds on each path. By default that is only that it was the one taken here. */
export function takeOneOf(
  paths: readonly Path[],
  statement: Statement,
  { run, scope }: Context,
  whens: readonly When[] = [],
): Flow {
  const { journal, output, outdated } = run;
  const earlier = output.temporaries.length;
  const { home } = output;
  const fork = `fork ${run.forks++}`;
  const outcomes = paths.map((path, index) => {
    settleIn([home], statement.place, run);
    const when = whens[index] ?? new Map([[fork, index]]);
    const start = output.temporaries.length;
    const ending: { flow: Flow; changes: Changes } = { flow: 'next', changes: new Map() };
    const lost = outdated.attempt(() => {
      ending.changes = journal.attempt(() => (ending.flow = run.assuming(when, path)));
      for (const names of ending.changes.values())
        for (const [name, value] of names) names.set(name, value && outdated.current(value, name));
    });
    return { ...ending, when, lost, home: output.home, views: output.temporaries.slice(start) };
  });

  // A path that returns leaves the function's own variables behind.
  const left = outcomes.filter(({ flow }) => flow === 'return');
  const staying = outcomes.filter(({ flow }) => flow !== 'return');
  const only = (of: typeof outcomes, isLocal: boolean): { changes: Changes; when: When }[] =>
    of.map(({ changes, when }) => ({
      changes: new Map([...changes].filter(([owner]) => (owner === scope) === isLocal)),
      when,
    }));
  journal.merge(only(staying, true), outdated);
  for (const { changes } of only(left, true)) journal.keepNew(changes);
  journal.merge(only(outcomes, false), outdated);
  for (const value of outcomes.flatMap(({ lost }) => lost)) outdated.add(value);
  // A USE outlives the function that makes it, so a path that returns counts if it has made one.
  const homes = outcomes.filter((outcome) => outcome.flow !== 'return' || outcome.home !== home);
  settleIn(
    homes.map((outcome) => outcome.home),
    statement.place,
    run,
  );

  for (const name of new Set(staying.flatMap(({ views }) => views))) {
    const makers = staying.filter(({ views }) => views.includes(name)).length;
    const replaces = statement.keyword === 'if' && output.temporaries.indexOf(name) < earlier;
    if (makers > 1 || (replaces && staying.length > 1))
      output.gap(
        extentOf(statement),
        `Which definition of ${name} holds after this is decided at run time. Only the last is followed.`,
      );
  }

  const [first = 'return', ...others] = staying.map(({ flow }) => flow);
  return others.every((flow) => flow === first) ? first : 'perhaps';
}

/** Follows a simple statement once for each thing that its variables may be. `ways` is how often it already is. */
export function forEachOption(path: Path, statement: Statement, context: Context, ways = 1): Flow {
  const { run, scope } = context;
  for (const name of namesReadBy(statement.node)) {
    const owner = scope.ownerOf(name);
    const options = optionsOf(owner?.variables.get(name), run.assumed);
    if (!owner || !options || ways * options.length > MAX_OPTIONS) continue;
    const paths = options.map(({ value }): Path => () => {
      run.journal.set(owner, name, value.kind === 'list' ? { ...value } : value);
      return forEachOption(path, statement, context, ways * options.length);
    });
    return takeOneOf(
      paths,
      statement,
      context,
      options.map(({ when }) => when),
    );
  }
  return path();
}

function namesReadBy(statement: Node | undefined): string[] {
  const isPlainAssignment = statement?.type === 'AssignStatement' && statement.children[0]?.type === 'VariableName';
  const nodes = statement?.children.slice(isPlainAssignment ? 1 : 0) ?? [];
  for (const { children } of nodes) for (const child of children) nodes.push(child);
  return nodes.filter(({ type }) => type === 'VariableName').map(({ text }) => text);
}

export function perhaps(path: Path, statement: Statement, context: Context): Flow {
  return takeOneOf([path, () => 'next'], statement, context);
}

/** `arms` are an `if` or `elif`, and the clauses after it. */
export function executeIf(arms: readonly Statement[], context: Context): Flow {
  const [arm, ...rest] = arms;
  if (!arm) return 'next';
  const taken: Path = () => executeBlock(arm.body, context);
  if (arm.keyword === 'else') return taken();
  const skipped: Path = () => executeIf(rest, context);
  const test = arm.node?.children[1];
  const condition = test && evaluate(test, context);
  const truth = IS_MAIN.test(test?.text ?? '') || (condition && truthOf(condition));
  if (truth === undefined) return takeOneOf([taken, skipped], arm, context, condition && outcomesOf(condition, test));
  if (context.specialised) return truth ? taken() : skipped();

  // A flag at the top of a notebook is there to be switched, so the SQL that it turns off still counts.
  const { run } = context;
  const { journal, output, outdated } = run;
  const { home } = output;
  const unused: Changes[] = [];
  outdated.attempt(() => unused.push(journal.attempt(() => run.assuming(ALWAYS, truth ? skipped : taken))));
  settleIn([home], arm.place, run);
  const flow = truth ? taken() : skipped();
  for (const changes of unused) journal.keepNew(changes);
  return flow;
}

export function executeTry(statement: Statement, context: Context): Flow {
  const bodiesOf = (keyword: string): Statement[][] =>
    statement.clauses.filter((clause) => clause.keyword === keyword).map(({ body }) => body);
  const bodies = [[...statement.body, ...bodiesOf('else').flat()], ...bodiesOf('except')];
  // A handler sees the variables that the attempt had made.
  const fresh = new Map(context.scope.variables);
  let made: typeof fresh = new Map();
  const paths = bodies.map((body, index): Path => () => {
    for (const [name, value] of made) if (!fresh.has(name)) context.run.journal.set(context.scope, name, value);
    const flow = executeBlock(body, context);
    if (index === 0) made = new Map(context.scope.variables);
    return flow;
  });
  const flow = takeOneOf(paths, statement, context);
  const last = executeBlock(bodiesOf('finally').flat(), context);
  return last === 'next' ? flow : last;
}
