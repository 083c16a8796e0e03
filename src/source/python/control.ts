// Branches and loops. Every path that may run is followed, and values that differ between them become unknown.
import { extentOf, type Statement } from './blocks';
import { evaluate, evaluateList, unrolled } from './expressions';
import { splitAt } from './node';
import type { Context, Flow } from './run';
import { executeBlock } from './statements';
import { assign } from './targets';
import { derivedFrom, truthOf } from './values';

type Path = () => Flow;

export function takeOneOf(paths: readonly Path[], statement: Statement, { run, scope }: Context): Flow {
  const { journal, output } = run;
  const earlier = output.temporaries.length;
  const outcomes = paths.map((path) => {
    const start = output.temporaries.length;
    const ending: { flow: Flow } = { flow: 'next' };
    const changes = journal.attempt(() => (ending.flow = path()));
    return { flow: ending.flow, changes, views: output.temporaries.slice(start) };
  });

  // A path that returns leaves the function's own variables behind.
  const left = outcomes.filter(({ flow }) => flow === 'return');
  const staying = outcomes.filter(({ flow }) => flow !== 'return');
  const locals = (of: typeof outcomes): (typeof outcomes)[number]['changes'][] =>
    of.map(({ changes }) => new Map([...changes].filter(([owner]) => owner === scope)));
  journal.merge(locals(staying));
  for (const changes of locals(left)) journal.keepNew(changes);
  journal.merge(outcomes.map(({ changes }) => new Map([...changes].filter(([owner]) => owner !== scope))));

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
  const truth = arm.node && truthOf(evaluate(arm.node.children[1], context));
  if (truth === undefined) return takeOneOf([taken, skipped], arm, context);
  if (context.specialised) return truth ? taken() : skipped();

  // A flag at the top of a notebook is there to be switched, so the SQL that it turns off still counts.
  const { journal } = context.run;
  const unused = journal.attempt(truth ? skipped : taken);
  const flow = truth ? taken() : skipped();
  journal.keepNew(unused);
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

/** Also `while`, which is a loop over nothing that we know. */
export function executeFor(statement: Statement, context: Context): Flow {
  const header = statement.node?.children.filter(({ type }) => !/^(?:async|for|while|Body)$/.test(type)) ?? [];
  const [targets = [], source = []] = statement.keyword === 'for' ? splitAt(header, 'in') : [[], header];
  const iterable = evaluateList(source, context);
  const items = statement.keyword === 'for' ? unrolled(iterable) : undefined;
  const inside = items?.length ? { ...context, specialised: true } : context;

  let isCertain = Boolean(items?.length);
  const followed = items && (items.length > 0 || context.specialised) ? items : [derivedFrom([iterable], 'item')];
  for (const item of followed) {
    const round: Path = () => {
      assign(targets, item, inside);
      return executeBlock(statement.body, inside);
    };
    const flow = isCertain ? round() : perhaps(round, statement, context);
    if (flow === 'return') return flow;
    if (flow === 'break') return 'next';
    if (flow === 'perhaps') isCertain = false;
  }
  const otherwise = statement.clauses.flatMap(({ body }) => body);
  return otherwise.length > 0 ? perhaps(() => executeBlock(otherwise, context), statement, context) : 'next';
}
