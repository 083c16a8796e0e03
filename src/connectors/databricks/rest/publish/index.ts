// Publishes the user's edges as Unity Catalog's external lineage. It deletes no object and no relationship.
import { groupBy } from '../../../../model/collections';
import { endKey } from '../../../../model/evidence';
import type { Link } from '../../../../model/link';
import { count, listOf } from '../../../../model/text';
import type { HttpClient } from '../../../core/http';
import { openSession, type SignIn } from '../../session';
import { restClient } from '../client';
import { type Declaration, declarationsOf, faultOf, hasOutsideEnd, textOf } from './declarations';
import { type Action, type Plan, planFor } from './plan';
import { modify, privilegesFor, send } from './send';

export interface Step {
  /** `skip` is for an edge that was never meant for external lineage, and `fail` for one that was. */
  readonly outcome: Action | 'skip' | 'fail';
  readonly subject: string;
  readonly reason?: string;
  /** In the configuration, from 0. */
  readonly line?: number;
}

export interface Publishing extends SignIn {
  readonly apply: boolean;
  /** Is told of each step as it is taken, so that a failure part-way hides none that was. */
  readonly report: (step: Step) => Promise<void>;
}

export interface Published {
  /** Undefined if there was nothing to ask the workspace about. */
  readonly origin: string | undefined;
  /** What the changes take: `MODIFY on a.b.c and a.b.d`. */
  readonly privileges: readonly string[];
}

export async function publishDeclarations(links: readonly Link[], publishing: Publishing): Promise<Published> {
  const sound: Declaration[] = [];
  for (const declaration of declarationsOf(links)) {
    const fault = faultOf(declaration);
    if (!hasOutsideEnd(declaration))
      await publishing.report(stepOf(declaration, 'skip', 'External lineage needs an outside system at one end.'));
    else if (fault) await publishing.report(stepOf(declaration, 'fail', fault));
    else sound.push(declaration);
  }
  if (sound.length === 0) return { origin: undefined, privileges: [] };

  const session = await openSession(publishing);
  const client = restClient(session, publishing);
  const plan = await planFor(client, sound);
  for (const [declaration, fault] of plan.faults) await publishing.report(stepOf(declaration, 'fail', fault));
  await carryOut(plan, client, publishing);
  return { origin: session.origin, privileges: privilegesOf(plan) };
}

async function carryOut({ objects, edges }: Plan, client: HttpClient, { apply, report }: Publishing): Promise<void> {
  const missing = new Set<string>();
  for (const change of objects) {
    const { action, end, body } = change;
    if (action === 'keep') continue;
    const reason = apply ? await send(client, change) : undefined;
    if (reason && action === 'create') missing.add(endKey(end));
    const subject = `object ${textOf(end)} as ${body.name}${columnsNote(body.columns)}`;
    await report({ outcome: reason ? 'fail' : action, subject, reason });
  }
  for (const change of edges) {
    const { action, declaration } = change;
    const lacking = [declaration.from, declaration.to].find((end) => missing.has(endKey(end)));
    let reason = lacking && `Its object ${textOf(lacking)} could not be made.`;
    if (apply && action !== 'keep') reason ??= await send(client, change);
    await report(stepOf(declaration, reason ? 'fail' : action, reason));
  }
}

function stepOf({ text, columns, line }: Declaration, outcome: Step['outcome'], reason: string | undefined): Step {
  return { outcome, subject: `edge ${text}${columnsNote(columns)}`, reason, line };
}

function columnsNote(columns: readonly unknown[] | null | undefined): string {
  return columns?.length ? ` (${count(columns.length, 'column')})` : '';
}

function privilegesOf({ objects, edges }: Plan): string[] {
  // Whoever makes an object owns it.
  const owned = new Set(objects.filter(({ action }) => action === 'create').map(({ body }) => modify(body.name)[1]));
  const needed = [...objects, ...edges].flatMap(privilegesFor).filter(([, on]) => !owned.has(on));
  return [...groupBy(needed, ([name]) => name)].map(
    ([name, group]) => `${name} on ${listOf([...new Set(group.map(([, on]) => on))], 10)}`,
  );
}
