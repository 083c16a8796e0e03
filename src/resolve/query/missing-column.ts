// What to say of a name that no known column answers to.
import { type Column, NOTHING, type Rest } from '../../model/column';
import { listOf } from '../../model/text';
import type { Identifier } from '../../syntax/ast';
import type { Scope } from '../scope';
import type { Shape } from '../shape';

/** The table behind a rest, for a message. */
export function describeRest(rest: Rest): string {
  let current = rest;
  while (current.kind === 'star' && current.inputs[0]) current = current.inputs[0];
  if (current.kind === 'table') return current.table.text;
  return `${(current.kind === 'opaque' ? current.unfollowed?.label : undefined) ?? 'the expression'} on line ${current.dataset.source.locate(current).range.start.line + 1}`;
}

export function reportMissing(name: Identifier, shapes: readonly Shape[], { run }: Scope): void {
  if (run.environment.dialect.builtins.pseudoColumns.has(name.key)) return;
  const surveys = shapes.map(surveyOf);
  if (name.key.includes('${') || surveys.some(({ hasPlaceholder }) => hasPlaceholder)) {
    run.gap(name, `Which column ${name.text} is depends on a placeholder that has no value here.`);
    return;
  }
  // The platform has its own way to name an expression that has no alias, and we do not imitate it.
  if (/[^\p{L}\p{N}_ ]/u.test(name.key) && surveys.some(({ hasUnnamed }) => hasUnnamed)) {
    run.gap(
      name,
      `${name.text} may be the name of an expression that has no alias. Give that one an alias to get its lineage.`,
    );
    return;
  }
  const among = shapes.reduce<readonly Column[]>(
    (all, { columns }) => (all.length > 0 ? all.concat(columns) : columns),
    NOTHING,
  );
  const open = shapes.flatMap((shape) => shape.rests.map(describeRest));
  const owners = [...new Set([...surveys.flatMap((survey) => survey.owners), ...open])];
  const where = owners.length > 0 ? listOf(owners, 4, 'or') : 'this query';
  run.problem(
    'missing-column',
    name,
    `There is no column ${name.text} in ${where}.`,
    among.length > 0 ? among : NOTHING,
    name.key,
  );
}

interface Survey {
  readonly hasPlaceholder: boolean;
  readonly hasUnnamed: boolean;
  readonly owners: readonly string[];
}

/** Once a column is dropped, each of a wide table's thousands of uses of it asks the same of the same shape. */
const surveyed = new WeakMap<Shape, Survey>();

function surveyOf(shape: Shape): Survey {
  const { columns } = shape;
  const survey = surveyed.get(shape) ?? {
    hasPlaceholder: columns.some(({ key }) => key.includes('${')),
    hasUnnamed: columns.some((column) => column.kind === 'step' && column.naming === 'none'),
    owners: [...new Set(columns.map(ownerOf))],
  };
  surveyed.set(shape, survey);
  return survey;
}

function ownerOf(column: Column): string {
  if (column.kind === 'table') return column.table.text;
  return column.dataset.name ?? (column.dataset.kind === 'result' ? 'the select list' : 'the subquery');
}
