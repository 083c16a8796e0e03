import type { Git } from './git';

export interface Entry {
  readonly kind: 'file' | 'link' | 'submodule';
  readonly id: string;
  /** In the index, during a merge that has stopped at this file. */
  readonly isUnmerged: boolean;
}

/** By path from the top of the repository. */
export type Entries = ReadonlyMap<string, Entry>;

/** Lists what a revision holds in a folder, which is empty for the top or ends in `/`. */
export type Listing = (folder: string) => Promise<Entries>;

/** With no commit, as before the first, there is nothing. */
export function commitListing(git: Git, commit: string | undefined): Listing {
  return async (folder) => {
    if (commit === undefined) return new Map();
    const records = await git.records('ls-tree', '-r', '-z', '--end-of-options', commit, folder || '.');
    return parse(records, ([mode = '', , id = '']) => ({ kind: kindOf(mode), id, isUnmerged: false }));
  };
}

export function indexListing(git: Git): Listing {
  return async (folder) => {
    const records = await git.records('ls-files', '--stage', '-z', '--', folder || '.');
    return parse(records, ([mode = '', id = '', stage]) => ({ kind: kindOf(mode), id, isUnmerged: stage !== '0' }));
  };
}

function parse(records: readonly string[], entryOf: (fields: readonly string[]) => Entry): Entries {
  return new Map(
    records.map((record) => {
      const tab = record.indexOf('\t');
      return [record.slice(tab + 1), entryOf(record.slice(0, tab).split(' '))];
    }),
  );
}

function kindOf(mode: string): Entry['kind'] {
  return mode === '120000' ? 'link' : mode === '160000' ? 'submodule' : 'file';
}
