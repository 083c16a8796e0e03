// Asks Databricks' lineage API about an exhibit's path. A bundle of its own, loaded only when the record falls short.
import { concernsOneObject } from '../../core/http-error';
import { restClient } from './client';
import { type TrackedEdge, trackedLineage } from './tracked-lineage';
import { openSession } from '../session';
import type { ApiAnswer, ApiEdge, ApiQuestion } from '../../../model/exhibit';
import { compareText, count, listOf } from '../../../model/text';
import { isUserError } from '../../../model/user-error';

const MOST_QUESTIONS = 300;
const TIME_LIMIT_MINUTES = 3;

/** Follows what the API adds to the path, too. It never rejects for a fault of the service: the answer names it. */
export async function askLineageApi(
  questions: readonly ApiQuestion[],
  profile: string | undefined,
): Promise<ApiAnswer> {
  const unqualified = new Set(questions.filter(({ parts }) => parts.length !== 3).map(({ parts }) => parts.join('.')));
  const pending = new Map(questions.filter(({ parts }) => parts.length === 3).map((one) => [keyOf(one), one]));
  const failures = new Set<string>();
  if (unqualified.size > 0) {
    const names = listOf([...unqualified], 3);
    failures.add(`It needs whole names, so it was not asked about ${names}. Set defaultCatalog in lineage-lens.yml.`);
  }
  const edges: ApiEdge[] = [];
  const answered = new Set<string>();
  let [asked, unnamed] = [0, 0];
  const context = { env: process.env, signal: AbortSignal.timeout(TIME_LIMIT_MINUTES * 60_000) };
  try {
    const client = pending.size > 0 && restClient(await openSession({ ...context, profile }), context);
    for (const { parts, column, side } of pending.values()) {
      if (!client || asked++ >= MOST_QUESTIONS) break;
      const reply = await trackedLineage(client, { kind: 'table', parts }, column).catch((error: unknown) => {
        if (!isUserError(error) || !concernsOneObject(error)) throw error;
        failures.add(error.message);
      });
      if (!reply) continue;
      const name = [...parts, column].join('.').toLowerCase();
      if (!answered.has(name)) unnamed += reply.hidden;
      answered.add(name);
      edges.push(...reply[side].map(edgeOf).sort((a, b) => compareText(a.from, b.from) || compareText(a.to, b.to)));
      for (const next of reply[side].flatMap((edge) => farEnd(edge, side)))
        if (!pending.has(keyOf(next))) pending.set(keyOf(next), next);
    }
  } catch (error) {
    if (context.signal.aborted) failures.add(`It was given up after ${TIME_LIMIT_MINUTES} minutes.`);
    else if (isUserError(error)) failures.add(error.message);
    else throw error;
  }
  if (asked > MOST_QUESTIONS) failures.add(`It was asked about the first ${MOST_QUESTIONS} tables or columns only.`);
  if (unnamed > 0)
    failures.add(
      `It gave ${count(unnamed, 'neighbour')} with no name, as it does for those that this user may not see.`,
    );
  return { edges, answered: answered.size, failures: [...failures] };
}

function keyOf({ parts, column, side }: ApiQuestion): string {
  return JSON.stringify([side, parts, column]).toLowerCase();
}

function farEnd({ from, to, fromColumn, toColumn }: TrackedEdge, side: ApiQuestion['side']): ApiQuestion[] {
  const [end, column] = side === 'upstream' ? [from, fromColumn] : [to, toColumn];
  return end.kind === 'table' ? [{ parts: end.parts, column, side }] : [];
}

function edgeOf({ from, to, fromColumn, toColumn, lastSeen }: TrackedEdge): ApiEdge {
  return { from: nameOf(from, fromColumn), to: nameOf(to, toColumn), lastSeen };
}

function nameOf(end: TrackedEdge['to'], column: string | undefined): string {
  switch (end.kind) {
    case 'table':
      return [...end.parts, ...(column === undefined ? [] : [column])].join('.');
    case 'path':
      return end.path;
    case 'outside':
      return `${end.system}:${end.name}`;
    case 'entity':
      return `${end.type} ${end.id}`;
  }
}
