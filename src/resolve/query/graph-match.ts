// Which element tables each vertex and edge of a path pattern can stand for.
import { getOrAdd } from '../../model/collections';
import type { DeclaredElement } from '../../model/declared-graph';
import type { ElementPattern, Identifier, LabelExpression } from '../../syntax/ast';

/** The patterns of one variable share one match. */
export interface Match {
  readonly pattern: ElementPattern;
  /** Those with the right labels. */
  labelled: readonly DeclaredElement[];
  /** Those of them that also fit their neighbours in the path. */
  fitting: readonly DeclaredElement[];
}

export function matchElements(patterns: readonly ElementPattern[], elements: readonly DeclaredElement[]): Match[] {
  const byVariable = new Map<string | ElementPattern, Match>();
  const matches = patterns.map((pattern) => {
    const match = getOrAdd(byVariable, pattern.variable?.key ?? pattern, () => ({
      pattern,
      labelled: elements,
      fitting: elements,
    }));
    match.fitting = match.labelled = match.labelled.filter(
      (element) => (pattern.is === 'edge') === (element.ends !== undefined) && hasLabel(element, pattern.label),
    );
    return match;
  });
  while (patterns.filter((pattern, index) => narrow(pattern, matches[index] as Match, matches)).length > 0);
  const distinct = [...byVariable.values()];
  // A path that can match nothing still names what its labels do.
  if (distinct.some(({ fitting }) => fitting.length === 0))
    for (const match of distinct) match.fitting = match.labelled;
  return distinct;
}

function hasLabel(element: DeclaredElement, label: LabelExpression | undefined): boolean {
  if (!label || label.kind === 'any') return true;
  if (label.kind === 'label') return element.labels.some(({ name }) => name.key === label.name.key);
  const holds = (operand: LabelExpression): boolean => hasLabel(element, operand);
  return label.kind === 'and' ? label.operands.every(holds) : label.operands.some(holds) === (label.kind === 'or');
}

export function labelsIn(label: LabelExpression | undefined): readonly Identifier[] {
  if (!label || label.kind === 'any') return [];
  return label.kind === 'label' ? [label.name] : label.operands.flatMap(labelsIn);
}

/** Keeps the edge tables that join the two vertices, and the vertex tables that they join. Tells whether any went. */
function narrow({ between }: ElementPattern, edge: Match, matches: readonly Match[]): boolean {
  if (!between) return false;
  const [left, right] = [matches[between.left], matches[between.right]] as [Match, Match];
  const find = ({ fitting }: Match, key: string): DeclaredElement | undefined =>
    fitting.find(({ alias }) => alias.key === key);
  const steps = edge.fitting.flatMap((element) => {
    const [source = '', destination = ''] = element.ends?.map(({ vertex }) => vertex.key) ?? [];
    return [
      ...(between.points === 'left' ? [] : [[find(left, source), element, find(right, destination)]]),
      ...(between.points === 'right' ? [] : [[find(left, destination), element, find(right, source)]]),
    ].filter((step) => !step.includes(undefined));
  });
  let isNarrowed = false;
  [left, edge, right].forEach((match, position) => {
    const kept = match.fitting.filter((element) => steps.some((step) => step[position] === element));
    isNarrowed ||= kept.length < match.fitting.length;
    match.fitting = kept;
  });
  return isNarrowed;
}
