import type { ConsumerReport, ImpactReport } from '../model/impact-report';
import { count } from '../model/text';
import { oneLine } from './markdown-text';

const MOST_NODES = 16;
const MOST_EDGES = 30;
const LONGEST_LABEL = 60;

/** The changed tables and the consumers nearest to them, as a Mermaid block. Empty if no consumer is affected. */
export function impactMermaid(report: ImpactReport): string[] {
  const ids = new Map<string, string>();
  const edges = new Map<string, string>();
  const idOf = (name: string): string => ids.get(name) ?? ids.set(name, `n${ids.size}`).get(name) ?? '';
  const undrawn = new Set<string>();

  for (const consumer of [...report.consumers].sort((a, b) => a.via.length - b.via.length)) {
    for (const source of sourcesOf(consumer, report)) {
      const newNodes = [source, consumer.name].filter((name) => !ids.has(name)).length;
      if (ids.size + newNodes > MOST_NODES || edges.size >= MOST_EDGES) {
        undrawn.add(consumer.name);
        continue;
      }
      const [from, to] = [idOf(source), idOf(consumer.name)];
      const arrow = consumer.effect === 'breaks' ? '==>' : consumer.effect === 'changes' ? '-->' : '-.->';
      if (!edges.has(`${from} ${to}`)) edges.set(`${from} ${to}`, `  ${from} ${arrow}|${consumer.effect}| ${to}`);
    }
  }
  if (edges.size === 0) return [];

  const nodes = [...ids].map(([name, id]) => `  ${id}["${mermaidText(oneLine(name, LONGEST_LABEL))}"]`);
  const left = [...undrawn].filter((name) => !ids.has(name)).length;
  const note = left > 0 ? ['', `The graph leaves out ${count(left, 'consumer')}.`] : [];
  return ['```mermaid', 'flowchart LR', ...nodes, ...edges.values(), '```', ...note];
}

function sourcesOf({ via, causes }: ConsumerReport, { changes }: ImpactReport): string[] {
  return via.length > 0 ? [...via] : causes.flatMap((cause) => changes[cause]?.table ?? []);
}

/** Anything but a letter, a digit or the punctuation of a path is written as Mermaid's character code. */
export function mermaidText(line: string): string {
  return line.replace(
    /[^\p{L}\d ./_-]|(?<![\p{L}\d])_|_(?![\p{L}\d])/gu,
    (character) => `#${character.codePointAt(0) ?? 0};`,
  );
}
