import type { Step } from '../../connectors/databricks/rest/publish';
import { CONFIG_FILE } from '../../model/config';
import { printable } from '../../model/printable';
import type { PublishPlan } from '../../model/publish-plan';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import { openWorkspace } from '../open-workspace';
import type { PublishOptions } from '../options';
import { writeLines } from '../output/write';

const VERBS: Readonly<Record<Step['outcome'], readonly [planned: string, done: string]>> = {
  create: ['Would create', 'Created'],
  update: ['Would update', 'Updated'],
  keep: ['Unchanged:', 'Unchanged:'],
  skip: ['Left out:', 'Left out:'],
  fail: ['Cannot publish', 'Could not publish'],
};

export async function publish(options: PublishOptions): Promise<void> {
  const { profile, apply = false } = options;
  const links = (await openWorkspace(options)).declarations();
  if (links.length === 0) throw new UserError(`There is nothing to publish. Declare edges in ${CONFIG_FILE} first.`);

  const { publishDeclarations } = await import('../../connectors/databricks/rest/publish');
  const outcomes: Step['outcome'][] = [];
  const steps: string[] = [];
  const { origin, privileges } = await publishDeclarations(links, {
    profile,
    env: process.env,
    signal: new AbortController().signal,
    apply,
    report(step) {
      outcomes.push(step.outcome);
      const lines = linesOf(step, apply);
      steps.push(...lines.map(printable));
      return print(...lines);
    },
  });

  const changes = outcomes.filter((outcome) => outcome === 'create' || outcome === 'update').length;
  if (changes === 0 || origin === undefined) await print(`Nothing was changed${origin ? ` in ${origin}` : ''}.`);
  else if (apply) await print(`Made ${count(changes, 'change')} in ${origin}.`);
  else
    await offer({ steps, changes: `${count(changes, 'change')} in ${origin}`, privileges: privileges.map(printable) });
  if (apply && outcomes.includes('fail'))
    throw new UserError('Not everything was published. Mend the causes listed, and publish again.');
}

async function offer(plan: PublishPlan): Promise<void> {
  await print(
    `Nothing was changed. With --apply, this makes ${plan.changes}.`,
    ...plan.privileges.map((privilege) => `  It takes ${privilege}.`),
  );
  if (process.connected) await new Promise((sent) => process.send?.(plan, undefined, {}, sent));
}

function linesOf({ outcome, subject, reason, line }: Step, apply: boolean): string[] {
  const heading = `${VERBS[outcome][apply ? 1 : 0]} ${subject}`;
  if (reason === undefined) return [heading];
  return [heading, `  ${line === undefined ? '' : `${CONFIG_FILE}:${line + 1}: `}${reason}`];
}

function print(...lines: string[]): Promise<void> {
  return writeLines(process.stdout, lines.map(printable));
}
