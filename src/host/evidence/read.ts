import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import {
  EVIDENCE_FOLDER,
  EVIDENCE_VERSION,
  evidencePath,
  type EvidenceSet,
  NO_EVIDENCE,
  type StoredEvidence,
} from '../../model/evidence';
import { attempt, causeOf } from '../io-error';

/** Every set under the root. A root with none pays for one failed look at a folder. */
export async function loadEvidence(root: string): Promise<StoredEvidence> {
  const files = attempt(() => readdirSync(join(root, EVIDENCE_FOLDER)))?.filter((file) => file.endsWith('.json'));
  if (!files?.length) return NO_EVIDENCE;
  const sets: EvidenceSet[] = [];
  const unreadable: StoredEvidence['unreadable'][number][] = [];
  for (const source of files.sort().map((file) => file.slice(0, -'.json'.length))) {
    const set = await readSet(root, source);
    if (typeof set === 'string') unreadable.push({ path: evidencePath(source), message: set });
    else if (set) sets.push(set);
  }
  return { sets, unreadable };
}

const RESTORE = 'Restore it, or delete it and sync again.';

/** The set, nothing if there is none, or why it cannot be used. */
export async function readSet(root: string, source: string): Promise<EvidenceSet | string | undefined> {
  let text: string;
  try {
    text = readFileSync(join(root, evidencePath(source)), 'utf8');
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT'
      ? undefined
      : `This evidence cannot be read: ${causeOf(error)}.`;
  }
  const value = attempt((): unknown => JSON.parse(text.replace(/^\ufeff/, '')));
  if (typeof value !== 'object' || value === null) return `This evidence is damaged: it is not whole JSON. ${RESTORE}`;
  if ('version' in value && typeof value.version === 'number' && value.version > EVIDENCE_VERSION)
    return `This evidence is in format ${value.version}, from a newer Lineage Lens. Update to read it.`;

  const { validateSet } = await import('./schema');
  const set = validateSet(value);
  // The file's name decides, so that a copy under another name is never written over the original.
  return typeof set === 'string' ? `This evidence is damaged at "${set}". ${RESTORE}` : { ...set, source };
}
