import { existsSync, statSync } from 'node:fs';
import { printable } from '../model/printable';
import { isUserError, UserError } from '../model/user-error';

/** For the slips that other tools teach, such as `check .`. The first that matches is given. */
const CURES: readonly (readonly [complaint: RegExp, cure: string])[] = [
  [
    /too many arguments for 'impact'/,
    'Give a table or column with --drop, a commit with --base, or a folder with --root.',
  ],
  [
    /too many arguments for '(upstream|downstream|graph|evidence)'/,
    'Give one name, as table.column, and a folder with --root.',
  ],
  [/too many arguments/, 'Give a folder with --root.'],
  // Every command has these, so they are unknown only ahead of it.
  [/unknown option '--(root|dialect|var)['=]/, 'Put it after the command.'],
];

/** Commander puts a suggestion on a line of its own, and ends a message that has no cure without a full stop. */
export function asOneLineWithCure(message: string): string {
  const line = printable(message.trim());
  const cure = CURES.find(([complaint]) => complaint.test(line))?.[1];
  if (/[.)]$/.test(line)) return cure === undefined ? line : `${line} ${cure}`;
  return `${line}. ${cure ?? 'Add --help to see the usage.'}`;
}

/** A table may be called as a folder is, so the name is taken for a path only once the lookup has failed. */
export async function explainingPaths(name: string | undefined, work: Promise<void>): Promise<void> {
  try {
    await work;
  } catch (error) {
    const unknown = isUserError(error) && error.message.startsWith('No table or column is called');
    if (!unknown || name === undefined || !existsSync(name) || error.message.includes('Did you mean')) throw error;
    throw new UserError(
      statSync(name).isDirectory()
        ? `"${name}" is a folder, not a table or column. To analyse it, use --root ${name}`
        : `"${name}" is a file, not a table or column. "lineage-lens graph" lists the tables, each with its file.`,
    );
  }
}
