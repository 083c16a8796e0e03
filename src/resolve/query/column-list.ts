import type { Dataset } from '../../model/column';
import { count } from '../../model/text';
import type { Identifier } from '../../syntax/ast';
import type { Scope } from '../scope';
import { Shape } from '../shape';
import { copyOf, step, varying } from '../steps';
import { reportMisaligned } from './misaligned';
import { describeRest } from './missing-column';

/** Applies a column list, which names a relation's columns by position. */
export function renameColumns(shape: Shape, names: readonly Identifier[], dataset: Dataset, { run }: Scope): Shape {
  const [first] = names;
  if (!first) return shape;
  const mayBeShort = run.environment.dialect.semantics.shortLists === true;
  const list = { start: first.start, end: names.at(-1)?.end ?? first.end };
  if (shape.rests[0] && names.length > shape.placed) {
    run.gap(
      list,
      `The order of the columns of ${describeRest(shape.rests[0])} is not known, so these names are not linked to them.`,
    );
  } else if (
    !shape.open &&
    (mayBeShort ? names.length > shape.columns.length : names.length !== shape.columns.length)
  ) {
    reportMisaligned(
      list,
      `This list has ${count(names.length, 'name')} for ${count(shape.columns.length, 'column')}.`,
      shape.columns,
      [shape],
      run,
    );
  }

  const columns = names.map((name, index) => {
    const column = index < shape.placed ? shape.columns[index] : undefined;
    const renamed = step(dataset, name, name, 'own', column ? copyOf(column) : varying('copy', []));
    run.referTo(renamed, name, 'declaration');
    return renamed;
  });
  if (!shape.open && names.length === shape.columns.length) run.align(columns, shape.columns, list);
  if (mayBeShort && shape.open) {
    const others = shape.columns.slice(Math.min(names.length, shape.placed));
    return new Shape([...columns, ...others], shape.rests, Math.max(names.length, shape.placed));
  }
  return new Shape([...columns, ...(shape.open ? [] : shape.columns.slice(names.length))]);
}
