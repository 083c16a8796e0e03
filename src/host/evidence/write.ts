import { lstatSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { lock } from 'proper-lockfile';
import writeFileAtomic from 'write-file-atomic';
import { EVIDENCE_FOLDER, evidencePath, type EvidenceSet } from '../../model/evidence';
import { UserError } from '../../model/user-error';
import { causeOf } from '../io-error';
import { readSet } from './read';

/** A lock whose holder has not touched it for this long was left by a process that was killed. */
const STALE_LOCK_MS = 10_000;

/** One source's file, held against every other writer until it is closed. */
export interface OpenSet {
  readonly previous: EvidenceSet | undefined;
  /** Replaces the file in one step, or with no set removes it. */
  save(set: EvidenceSet | undefined): Promise<void>;
  close(): Promise<void>;
}

/** Rejects with a UserError, and changes nothing, if the file is held, damaged or newer than this program. */
export async function openSet(root: string, source: string): Promise<OpenSet> {
  const path = evidencePath(source);
  const file = join(root, path);
  let isLost = false;
  const close = await writing(path, () => {
    const folder = join(root, EVIDENCE_FOLDER);
    mkdirSync(folder, { recursive: true });
    // A workspace is untrusted, and a link in it could send the write anywhere.
    if ([folder, file].some((entry) => lstatSync(entry, { throwIfNoEntry: false })?.isSymbolicLink()))
      throw new UserError(`${path} is behind a symbolic link. Make it a plain file in a plain folder.`);
    const retries = { retries: STALE_LOCK_MS / 1000 + 2, factor: 1, minTimeout: 1000 };
    return lock(file, { realpath: false, stale: STALE_LOCK_MS, retries, onCompromised: () => (isLost = true) });
  });

  const previous = await readSet(root, source);
  if (typeof previous === 'string') {
    await close();
    throw new UserError(`${path}: ${previous}`);
  }
  return {
    previous,
    save: (set) =>
      writing(path, async () => {
        if (isLost)
          throw new UserError(`Another sync has taken over ${path}, so this one stores nothing. Run it again.`);
        if (set) await writeFileAtomic(file, serialise(set));
        else rmSync(file, { force: true });
      }),
    close: async () => {
      if (!isLost) await close();
    },
  };
}

async function writing<Result>(path: string, write: () => Promise<Result>): Promise<Result> {
  try {
    return await write();
  } catch (error) {
    if (error instanceof UserError) throw error;
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED')
      throw new UserError(`Another sync is writing ${path}. Wait for it to end.`);
    throw new UserError(
      `Cannot write ${path}: ${causeOf(error)}. Check that ${EVIDENCE_FOLDER} is a folder that you may write to.`,
    );
  }
}

/** One table or edge a line, so that a diff shows what a sync did. */
function serialise({ tables, edges, ...heading }: EvidenceSet): string {
  const lines = (items: readonly unknown[]): string =>
    `[${items.map((item) => `\n    ${JSON.stringify(item)}`).join(',')}\n  ]`;
  return `${JSON.stringify(heading, undefined, 2).slice(0, -2)},\n  "tables": ${lines(tables)},\n  "edges": ${lines(edges)}\n}\n`;
}
