import type { ManualEdge } from '../../model/config';
import type { Link } from '../../model/link';
import { endsWithParts, type NamePart, type TableName } from '../../model/table-name';
import { Links } from './links';
import { manualLinks } from './manual';
import type { SyncedEvidence } from './synced';

/** What a graph knows besides its code. */
export interface EvidenceSources {
  readonly synced: SyncedEvidence;
  readonly manual: readonly ManualEdge[];
  /** A name as the user wrote it, and as the configuration's defaults qualify it. */
  readonly readName: (text: string) => { readonly written: readonly NamePart[]; readonly qualified: TableName };
}

/** The links of every origin, for one state of the code. */
export class Evidence {
  private readonly indexes: readonly Links[];

  /** `inCode` gives the tables of the code whose keys end so. */
  constructor(
    { synced, manual, readName }: EvidenceSources,
    withHistory: boolean,
    inCode: (ending: string) => readonly TableName[],
  ) {
    const recorded = withHistory ? synced.withHistory : synced.current;
    // As on the command line, a unique ending is enough.
    const qualify = (text: string): TableName => {
      const { written, qualified } = readName(text);
      const endingIn = (keys: readonly string[]): TableName[] =>
        inCode(keys.join('.')).filter(({ parts }) => endsWithParts(parts, keys));
      const folded = endingIn(written.map(({ key }) => key));
      // The code may have quoted it, to keep its case.
      const matches = folded.length > 0 ? folded : endingIn(written.map((part) => part.text));
      return (
        matches.find(({ key }) => key === qualified.key) ?? (matches.length === 1 ? matches[0] : undefined) ?? qualified
      );
    };
    this.indexes = [new Links(manualLinks(manual, qualify)), recorded].filter(({ names }) => names.size > 0);
  }

  get isEmpty(): boolean {
    return this.indexes.length === 0;
  }

  has(key: string, side: 'into' | 'outOf'): boolean {
    return this.indexes.some((links) => links[side](key).length > 0);
  }

  all(): Link[] {
    return this.indexes.flatMap(({ all }) => all);
  }

  into(key: string): Link[] {
    return this.indexes.flatMap((links) => links.into(key));
  }

  outOf(key: string): Link[] {
    return this.indexes.flatMap((links) => links.outOf(key));
  }

  nameOf(key: string): TableName | undefined {
    return this.indexes.find(({ names }) => names.has(key))?.names.get(key);
  }

  names(): TableName[] {
    return this.indexes.flatMap(({ names }) => [...names.values()]);
  }
}
