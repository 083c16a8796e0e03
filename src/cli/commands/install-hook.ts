import { realpathSync } from 'node:fs';
import { join, sep } from 'node:path';
import { installHook, Repository } from '../../host';
import { printable } from '../../model/printable';
import { requireKnownDialect, rootOf } from '../open-workspace';
import type { HookOptions } from '../options';
import { writeLines } from '../output/write';

export async function addHook(options: HookOptions): Promise<void> {
  const { dialect, failOn } = options;
  requireKnownDialect(options);
  const repository = await Repository.require(rootOf(options));
  const root = repository.prefix.slice(0, -1) || '.';
  const args = ['impact', '--staged', `--root=${root}`, `--fail-on=${failOn}`];
  if (dialect !== undefined) args.push(`--dialect=${dialect}`);
  for (const [name, value] of Object.entries(options.var ?? {})) args.push(`--var=${name}=${value}`);

  const command = {
    root,
    args,
    node: forShell(process.execPath),
    script: forShell(realpathSync(join(__dirname, 'cli.js'))),
  };
  const { file, earlier, outcome } = installHook(await repository.hooksFolder(), command);
  const message = {
    created: `Installed ${file}.`,
    extended: `Put the check in ${file}. The rest of that hook runs after it.`,
    chained: `Installed ${file}. The hook that was there is now ${earlier}, and runs after the check.`,
    unchanged: `${file} has the check already.`,
  }[outcome];
  await writeLines(process.stdout, [printable(message)]);
}

/** Git for Windows runs hooks in a POSIX shell. */
function forShell(location: string): string {
  return location.replaceAll(sep, '/');
}
