import { type Column, nameOf, NO_KEYS, NOTHING } from '../../model/column';
import type { Span } from '../../model/span';
import { count } from '../../model/text';
import type { SetBranch } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { combine, combineNamesakes, starRest } from '../steps';
import { columnIn, offers } from './bind-name';
import { reportMisaligned } from './misaligned';
import { describeRest } from './missing-column';
import { resolveQuery } from './query';

/** Lines up the branches of a set operation. */
export function combineBranches(first: Shape, branches: readonly SetBranch[], scope: Scope): Shape {
  let shape = first;
  let from = 0;
  for (let at = 1; at < branches.length; at++) {
    // A match by name may change the columns that the next match by position has to line up with.
    if (!branches[at - 1]?.byName || branches[at]?.byName) continue;
    shape = combineRun(shape, branches.slice(from, at), scope);
    from = at;
  }
  return combineRun(shape, from > 0 ? branches.slice(from) : branches, scope);
}

/** EXCEPT's later branches only take rows away, so they feed no value. */
function combineRun(first: Shape, branches: readonly SetBranch[], scope: Scope): Shape {
  const union = new Union(first, scope);
  const filters: ((key: string) => boolean)[] = [];
  for (const branch of branches) {
    const shape = resolveQuery(
      branch.query,
      branch.operator === 'except' ? scope.within(scope.dataset, 'filter') : scope,
    );
    if (!branch.byName && !first.open && !shape.open && shape.columns.length !== first.columns.length) {
      const message = `This ${branch.operator.toUpperCase()} has ${count(first.columns.length, 'column')} before it and ${shape.columns.length} after it.`;
      reportMisaligned(branch, message, first.columns.concat(shape.columns), [first, shape], scope.run);
      continue;
    }
    if (!branch.byName && !first.open && !shape.open) scope.run.align(first.columns, shape.columns, branch);
    if (!branch.byName && first.open !== shape.open) {
      const [known, unknown] = first.open ? [shape, first] : [first, shape];
      scope.run.alignWithUnknown(known.columns, unknown.rests, branch);
    }
    if (branch.operator !== 'except') union.add(shape, branch);
    if (branch.kept) filters.push(keeping(branch.kept, first, shape));
  }
  const whole = union.shape(branches[0] ?? scope.dataset);
  const listed = branches.at(-1)?.kept;
  if (typeof listed === 'object') return new Shape(listed.flatMap((name) => columnIn(whole, name, scope) ?? NOTHING));
  return filters.length > 0 ? whole.filter(({ key }) => filters.every((keeps) => keeps(key))) : whole;
}

function keeping(kept: NonNullable<SetBranch['kept']>, left: Shape, right: Shape): (key: string) => boolean {
  if (typeof kept === 'object') return (key) => kept.some((name) => name.key === key);
  return (key) => offers(left, key) && (kept === 'left' || offers(right, key));
}

class Union {
  /** For each output column, the columns that feed it. The first gives the name. */
  private readonly inputs: Column[][];
  private readonly open: Shape[];
  private readonly strays: Column[] = [];
  private maybes: readonly Column[];

  constructor(
    private readonly first: Shape,
    private readonly scope: Scope,
  ) {
    this.inputs = first.columns.map((column) => [column]);
    this.open = first.open ? [first] : [];
    this.maybes = first.maybes;
  }

  add(shape: Shape, branch: SetBranch): void {
    const { first, scope } = this;
    if (this.maybes.length > 0) this.maybes = this.maybes.concat(shape.maybes);
    const placed = branch.byName ? 0 : Math.min(first.placed, shape.placed);
    for (let index = 0; index < placed; index++) this.inputs[index]?.push(shape.columns[index] as Column);

    const unknown = first.rests[0] ?? shape.rests[0];
    if (!branch.byName) {
      if (!unknown) return;
      const outcome = first.open ? 'are matched by name, which is an assumption' : 'are not linked to the result';
      scope.run.gap(
        branch,
        `The order of the columns of ${describeRest(unknown)} is not known, so the columns here ${outcome}.`,
      );
      if (!first.open) return;
    }
    this.addByName(shape, placed);
  }

  private addByName(shape: Shape, from: number): void {
    const unmatched = new Set(shape.columns.slice(from));
    for (const inputs of this.inputs.slice(from)) {
      const name = inputs[0] as Column;
      const column = shape.find(name.key).find((candidate) => unmatched.delete(candidate)) ?? this.demand(shape, name);
      if (column) inputs.push(column);
    }
    for (const column of unmatched) {
      if (column.kind === 'step' && column.naming === 'none') this.strays.push(column);
      else this.inputs.push([column, ...this.open.flatMap((earlier) => this.demand(earlier, column) ?? NOTHING)]);
    }
    if (shape.open) this.open.push(shape);
  }

  private demand(shape: Shape, like: Column): Column | undefined {
    const [rest, other] = shape.restsHolding(like.key);
    return rest && !other ? this.scope.run.demand(rest, nameOf(like)) : undefined;
  }

  shape(operator: Span): Shape {
    const { dataset } = this.scope;
    const columns = this.inputs.map((inputs) => combine(dataset, operator, inputs[0] as Column, inputs));
    const maybes = this.maybes.length > 0 ? combineNamesakes(dataset, operator, this.maybes) : NOTHING;
    if (this.open.length === 0) return new Shape(columns, NOTHING, columns.length, NOTHING, NOTHING, maybes);
    // A branch with several open relations cannot say which one has a name, so the union cannot either.
    const widest = this.open.reduce((most, shape) => Math.max(most, shape.rests.length), 0);
    const rests = Array.from({ length: widest }, (_, index) =>
      starRest(
        this.open.flatMap((shape) => shape.rests[index] ?? NOTHING),
        dataset,
        operator,
        NO_KEYS,
        this.strays,
      ),
    );
    return new Shape(columns, rests, this.first.placed, NOTHING, NOTHING, maybes);
  }
}
