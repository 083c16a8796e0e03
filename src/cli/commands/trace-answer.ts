import type { Session } from '../../connectors/postgres/session';
import { fileAndLine } from '../../model/location';
import { printable } from '../../model/printable';
import type { PropertyGraph } from '../../model/property-graph';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';
import { graphTableParts, nameOf, type Plan, planOf, resolveRequest, type Trace, type TraceRequest } from '../../trace';
import { untilInterrupted } from '../interrupt';
import type { TraceOptions } from '../options';
import { type Answer, csvOf, jsonOf, type ReadPart } from '../output/trace-data';
import { tablesOf } from '../output/trace-table';
import { writeBatches, writeLines } from '../output/write';

const FORMS = { text: tablesOf, csv: csvOf, json: jsonOf };

const NOW_IN_UTC = "SELECT pg_catalog.to_char(pg_catalog.now() AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS')";

export async function printTrace(
  graphs: readonly PropertyGraph[],
  request: TraceRequest,
  format: TraceOptions['format'],
): Promise<void> {
  const trace = resolveRequest(graphs, request);
  if (format === 'sql' || format === 'pgq') return writeLines(process.stdout, scriptOf(trace, format));
  const plan = planOf(trace, 'parameters');
  const { withSession } = await import('../../connectors/postgres/session');
  await untilInterrupted('The trace was cancelled, so any rows above are not the whole answer.', (signal) =>
    withSession(process.env, signal, async (session) => {
      const answer = await read(session, trace, plan);
      await writeBatches(process.stdout, FORMS[format](answer));
      if (format === 'csv') await writeLines(process.stderr, [printable(answer.basis)]);
    }),
  );
}

/** Starts every query before anything is printed, so that a failure leaves no half of an answer. */
async function read(session: Session, trace: Trace, { probes, anyChosen, parts, limits }: Plan): Promise<Answer> {
  for (const { element, sql } of probes)
    await session.query(`read ${nameOf(element)} (${fileAndLine(element.location)})`, sql);
  if (anyChosen && (await session.query('choose the rows', anyChosen.sql, anyChosen.values)).length === 0) {
    const wanted = listOf(trace.conditions.map(({ name, values }) => `${name} = ${values.join(' or ')}`));
    const table = listOf(trace.starts.map(nameOf));
    throw new UserError(`No row of ${table} in ${session.database} has ${wanted}. Check the values and their case.`);
  }
  const opened: ReadPart[] = [];
  for (const part of parts) {
    const rows = await session.open(`read ${nameOf(part.element)}`, part.query.sql, part.query.values);
    if (!part.isWarning || !rows.isEmpty) opened.push({ ...part, rows });
  }
  const [[now] = []] = await session.query('read the time', NOW_IN_UTC);
  const basis = [
    `Based on the edge tables of ${declaration(trace)}, in ${session.database} at ${now ?? ''} UTC.`,
    'A link that they do not record, or a row that this user may not read, is not seen.',
    ...(opened.some(({ isWarning }) => isWarning) ? ['The chain is incomplete: see where it stops or breaks.'] : []),
    ...limits,
  ];
  return { trace, parts: opened, basis: basis.join(' ') };
}

function* scriptOf(trace: Trace, format: 'sql' | 'pgq'): Generator<string> {
  const { parts, limits } =
    format === 'sql'
      ? planOf(trace, 'literals')
      : {
          parts: graphTableParts(trace),
          limits: ['No released PostgreSQL runs GRAPH_TABLE; --format sql runs on any.'],
        };
  const comment = (text: string): string => `-- ${printable(text)}`;
  yield* [`Based on ${declaration(trace)}.`, ...limits].map(comment);
  for (const { title, query } of parts) yield* ['', comment(title), `${query.sql};`];
}

function declaration({ graph }: Trace): string {
  return `${graph.name} (${fileAndLine(graph.location)})`;
}
