import { EFFECTS, type ImpactReport } from '../model/impact-report';
import { count } from '../model/text';

/** `1 change affects 3 consumers (breaks: 2, stale: 1).` What was not found is left to the basis to word. */
export function impactSummary({ changes, consumers }: ImpactReport): string {
  if (consumers.length === 0) {
    return changes.length === 0 ? 'Found no change to a table or column.' : `Found ${count(changes.length, 'change')}.`;
  }
  const tally = [
    ...EFFECTS.map((effect) => [effect, consumers.filter((consumer) => consumer.effect === effect).length] as const),
    ['acknowledged', consumers.filter(({ acknowledged }) => acknowledged !== undefined).length] as const,
  ];
  const parts = tally.filter(([, number]) => number > 0).map(([name, number]) => `${name}: ${number}`);
  const subject = count(changes.length, 'change affects', 'changes affect');
  return `${subject} ${count(consumers.length, 'consumer')} (${parts.join(', ')}).`;
}
