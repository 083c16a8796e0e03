import type { TraceQuestion } from '../../model/trace-question';
import { openWorkspace } from '../open-workspace';
import type { TraceOptions } from '../options';

export async function trace(
  question: TraceQuestion,
  table: string | undefined,
  conditions: readonly string[],
  options: TraceOptions,
): Promise<void> {
  const graphs = (await openWorkspace(options)).propertyGraphs();
  const { printTrace } = await import('./trace-answer');
  await printTrace(graphs, { question, table, conditions, graph: options.graph, to: options.to }, options.format);
}
