import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import { CONFIG_FILE, Repository, storedFiles } from '../../host';
import { dayOf } from '../../model/evidence';
import type { Exhibit, Revision } from '../../model/exhibit';
import { UserError } from '../../model/user-error';
import { type OpenWorkspace, readWorkspace, rootOf } from '../open-workspace';
import type { EvidenceOptions } from '../options';
import { warn, writeLines } from '../output/write';

export async function printEvidence(name: string, options: EvidenceOptions): Promise<void> {
  const { since, profile, dialect, format } = options;
  const date = dayOf(new Date().toISOString());
  if (since !== undefined) requirePastDay(since, date);
  const workspace = await readWorkspace(options);
  const body = workspace.service.exhibit(name, { date, since });
  const revision = await revisionOf(rootOf(options), workspace);
  const api = body.questions && (await (await import('./evidence-api')).askLineageApi(body.questions, profile));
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

/** Only the files that bear on the exhibit count, so writing it into the repository is no difference. */
async function revisionOf(root: string, { files, filter }: OpenWorkspace): Promise<Revision> {
  const none = (cause: string): Revision => ({
    kind: 'none',
    reason: `${cause}, so this exhibit is not tied to a version of the code.`,
  });
  try {
    const repository = await Repository.open(root);
    if (!repository) return none('The folder is in no git repository, or git could not be run');
    const id = await repository.head();
    if (id === undefined) return none('The git repository has no commit yet');
    const snapshot = await repository.snapshot(id);
    const committed = storedFiles(snapshot, filter);
    const changed = (await repository.pathsChangedSince(id)).filter(
      (path) => path === CONFIG_FILE || files.has(path) || committed.has(path),
    );
    // Git reports no change to what it ignores, or to what a submodule holds.
    const read = [...files.keys(), ...(existsSync(join(root, CONFIG_FILE)) ? [CONFIG_FILE] : [])];
    const uncommitted = read.filter((path) => !snapshot.files.has(path));
    return { kind: 'commit', id, differing: [...new Set([...changed, ...uncommitted])].sort() };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await warn(error.message);
    return none('Git failed to read the repository');
  }
}
