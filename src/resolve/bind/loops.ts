// From its second round on, the top of a loop sees what the bottom has done.
import type { NamePart } from '../../model/table-name';
import type { Block, Expression, Identifier, StatementBody } from '../../syntax/ast';
import { bind, type Environment, lookUp } from './environment';
import { dependsOnPath, doubting, temporaryKey } from './temporaries';

interface Change {
  readonly name: Identifier;
  /** Whether the new value may come from a table. */
  readonly hasSources: boolean;
}

/** The environment at the top of a loop, on any round. */
export function enterLoop(loop: Block, environment: Environment): Environment {
  return afterAnyOf(bodiesIn(loop), environment, setInLoop);
}

/** The routines that a block declares may be called in any order, and share the variables around them. */
export function amongRoutines({ statements }: Block, environment: Environment): Environment {
  const bodies = statements.flatMap(({ body }) => (body.kind === 'block' && body.procedure ? outwardBodies(body) : []));
  const doubtAbout = ({ key }: NamePart): string =>
    `${key} is also set by a routine. The sources of that value are not linked to this use.`;
  return afterAnyOf(bodies, environment, doubtAbout);
}

/** A routine's statements, but for those that set only its own variables. */
function outwardBodies(routine: Block): StatementBody[] {
  const bodies = bodiesIn(routine);
  const namesIn = (body: StatementBody): readonly Identifier[] =>
    body.kind === 'set-variables' ? body.assignments.flatMap(({ names }) => names) : [];
  const declared = bodies.flatMap((body) => (body.kind === 'set-variables' && body.declares ? namesIn(body) : []));
  const own = new Set([...routine.parameters, ...declared].map(({ key }) => key));
  return bodies.filter((body) => body.kind !== 'set-variables' || namesIn(body).some(({ key }) => !own.has(key)));
}

function afterAnyOf(
  bodies: readonly StatementBody[],
  environment: Environment,
  doubtAbout: (name: NamePart) => string,
): Environment {
  let { variables, temporaries } = environment;
  const assigned = new Set(bodies.flatMap((body) => changesOf(body, () => true)).map(({ name }) => name.key));
  const isSteady = (key: string): boolean => !assigned.has(key) && lookUp(variables, key)?.text !== undefined;

  for (const body of bodies) {
    for (const { name, hasSources } of changesOf(body, isSteady)) {
      const variable = lookUp(variables, name.key);
      if (variable?.kind !== 'value') continue;
      const doubt = variable.doubt ?? (hasSources ? doubtAbout(name) : undefined);
      variables = bind(variables, name.key, { ...variable, text: undefined, varies: true, doubt });
    }
    if (body.kind !== 'create' || (body.lifetime === 'persistent' && !body.alters)) continue;
    const key = temporaryKey(body.name, environment);
    const replaced = lookUp(temporaries, key);
    if (replaced) temporaries = doubting(temporaries, key, dependsOnPath(replaced));
  }
  return { ...environment, variables, temporaries };
}

export function setInLoop({ key }: NamePart): string {
  return `${key} is set further down this loop. The sources of that value are not linked to this use.`;
}

function bodiesIn({ statements }: Block): StatementBody[] {
  return statements.flatMap(({ body }) => (body.kind === 'block' ? bodiesIn(body) : [body]));
}

function changesOf(body: StatementBody, isSteady: (key: string) => boolean): Change[] {
  switch (body.kind) {
    case 'set-variables':
      if (body.declares) return [];
      return body.assignments.flatMap(({ names, value }) =>
        names.map((name) => ({
          name,
          hasSources: value !== undefined && !isBuiltFrom(value, (key) => key === name.key || isSteady(key)),
        })),
      );
    case 'execute':
      return body.into.map((name) => ({ name, hasSources: true }));
    case 'evaluate':
      return (
        body.outputs?.names.map((name) => ({
          name,
          hasSources: body.outputs?.from === 'cursor' || body.outputs?.from === 'statement',
        })) ?? []
      );
    default:
      return [];
  }
}

/** Whether an expression plainly holds nothing but constants, parameters and the variables that `allows` accepts. */
export function isBuiltFrom(expression: Expression, allows: (key: string) => boolean): boolean {
  const all = (parts: readonly Expression[]): boolean => parts.every((part) => isBuiltFrom(part, allows));
  switch (expression.kind) {
    case 'literal':
      return true;
    case 'parameter':
      return !expression.variable || allows(expression.variable.key);
    case 'name':
      return allows(expression.parts.at(-1)?.key ?? '');
    case 'labelled':
      return all([expression.value]);
    case 'cast':
      return all([expression.operand]);
    case 'operation':
      return all(expression.operands);
    case 'case':
      return all(expression.conditions) && all(expression.results);
    case 'call':
      return all(expression.args);
    default:
      return false;
  }
}
