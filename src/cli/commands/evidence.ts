import { version } from '../../../package.json';
import { dayOf } from '../../model/evidence';
import type { Exhibit } from '../../model/exhibit';
import { UserError } from '../../model/user-error';
import { revisionOf } from '../exhibit-revision';
import { readWorkspace, rootOf } from '../open-workspace';
import type { EvidenceOptions } from '../options';
import { warn, writeLines } from '../output/write';

export async function printEvidence(name: string, options: EvidenceOptions): Promise<void> {
  const { since, profile, dialect, format } = options;
  const date = dayOf(new Date().toISOString());
  if (since !== undefined) requirePastDay(since, date);
  const workspace = await readWorkspace(options);
  const body = workspace.service.exhibit(name, { date, since });
  const revision = await revisionOf(rootOf(options), workspace);
  const api =
    body.questions &&
    (await (await import('../../connectors/databricks/rest/exhibit-lineage')).askLineageApi(body.questions, profile));
  for (const failure of api?.failures ?? []) await warn(`The lineage API: ${failure} The exhibit says so.`);

  const overrides = [
    ...(dialect === undefined ? [] : [`--dialect ${dialect}`]),
    // A variable's value may be a secret.
    ...Object.keys(options.var ?? {}).map((variable) => `--var ${variable}=…`),
  ];
  const exhibit: Exhibit = { ...body, version, revision, overrides, api };
  const { exhibitHtml, exhibitMarkdown } = await import('../../service/exhibit/formats');
  await writeLines(process.stdout, [format === 'html' ? exhibitHtml(exhibit) : exhibitMarkdown(exhibit)]);
}

function requirePastDay(day: string, today: string): void {
  const time = /^\d{4}-\d\d-\d\d$/.test(day) ? Date.parse(day) : NaN;
  if (Number.isNaN(time) || dayOf(new Date(time).toISOString()) !== day)
    throw new UserError(`--since ${day} is not a day. Write one as 2026-01-31.`);
  if (day > today) throw new UserError(`--since ${day} is after today, ${today} in UTC. Give an earlier day.`);
}
