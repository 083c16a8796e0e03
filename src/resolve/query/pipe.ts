import { type Column, NOTHING } from '../../model/column';
import type { Assignment, Identifier, Pipe, PipeStage, Query, SelectItem } from '../../syntax/ast';
import { type Input, inputOf, NO_INPUT, type Scope } from '../scope';
import { Shape } from '../shape';
import { passOn, step } from '../steps';
import { columnIn } from './bind-name';
import { exclusions } from './exclusions';
import { evaluate, read } from './expression';
import { extend, resolveRelation } from './from';
import { project } from './projection';
import { resolveQuery } from './query';
import { combineBranches } from './set-operation';
import { expandStar } from './star';

export function resolvePipe(pipe: Pipe, scope: Scope): Shape {
  const { shape } = pipe.stages.reduce((input, stage) => applyStage(stage, input, scope), pipeInput(pipe.input, scope));
  // A pipe that only filters or joins still needs steps of its own, as SELECT * would make.
  const isOwn = (column: Column): boolean => column.kind === 'step' && column.dataset === scope.dataset;
  const passed = passOn(shape, scope.dataset, pipe.stages.at(-1) ?? pipe);
  return passed.withColumns(
    shape.columns.map((column, index) => (isOwn(column) ? column : (passed.columns[index] as Column))),
  );
}

/** After a bare `FROM t`, the stages can still qualify columns by `t`. */
function pipeInput(query: Query, scope: Scope): Input {
  const isBare = query.kind === 'select' && query.items.length === 1 && query.items[0]?.start === query.start;
  if (!isBare || !query.from) return inputOf(resolveQuery(query, scope));
  const input = resolveRelation(query.from, NO_INPUT, scope);
  read(query.where, scope.over(input), 'filter');
  return input;
}

function applyStage(stage: PipeStage, input: Input, outer: Scope): Input {
  const scope = outer.over(input);
  const { relations, shape } = input;
  switch (stage.kind) {
    case 'select':
      scope.windows = stage.windows;
      return inputOf(project(stage.items, stage, scope));
    case 'extend':
      scope.windows = stage.windows;
      return { relations, shape: shape.followedBy(project(stage.items, undefined, scope)) };
    case 'aggregate':
      return inputOf(project(stage.groupBy.map((key) => byOrdinal(key, shape)).concat(stage.items), stage, scope));
    case 'set':
      return {
        relations,
        shape: stage.assignments.reduce(
          (current, assignment) => assign(assignment, outer.over({ relations, shape: current })),
          shape,
        ),
      };
    case 'drop': {
      const left = exclusions(stage.columns, shape, scope);
      const hidden = new Shape(
        NOTHING,
        NOTHING,
        0,
        shape.hidden.filter(({ key }) => !left.keys.has(key)),
      );
      return { relations, shape: passOn(left.shape, scope.dataset, stage, left.keys).followedBy(hidden) };
    }
    case 'rename': {
      const { renamed, start, end } = stage;
      const changes = { pattern: undefined, replaced: NOTHING, renamed };
      return {
        relations,
        shape: expandStar({ kind: 'star', qualifier: NOTHING, except: NOTHING, changes, start, end }, scope),
      };
    }
    case 'as':
      return inputOf(shape, [stage.alias.key]);
    case 'filter':
      read(stage.expressions, scope, 'filter');
      return input;
    case 'combine':
      return inputOf(combineBranches(shape, [stage.branch], outer));
    case 'extension':
      return extend(input, stage.extension, outer);
  }
}

/** In a pipe, `GROUP BY 1` is the first column of the input. */
function byOrdinal(key: SelectItem, input: Shape): SelectItem {
  const { expression } = key;
  const index = expression.kind === 'literal' && expression.type === 'number' ? Number(expression.value) - 1 : -1;
  const column = index < input.placed ? input.columns[index] : undefined;
  if (!column) return key;
  const { start, end } = expression;
  return {
    ...key,
    expression: { kind: 'name', start, end, parts: [{ start, end, text: column.name, key: column.key }] },
  };
}

function assign(assignment: Assignment, scope: Scope): Shape {
  const { shape } = scope.input;
  const name = assignment.targets[0]?.at(-1) as Identifier;
  const replacement = step(scope.dataset, assignment, name, 'own', evaluate(assignment.value, scope));
  const replaced = columnIn(shape, name, scope);
  if (replaced) scope.run.referTo(replaced, name, 'target');
  if (!replaced || !shape.columns.includes(replaced)) return shape.followedBy(new Shape([replacement]));
  return shape.withColumns(shape.columns.map((column) => (column === replaced ? replacement : column)));
}
