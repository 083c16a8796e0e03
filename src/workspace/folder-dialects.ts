import { getOrAdd } from '../model/collections';
import { type ColumnLevelName, DIALECT_NAMES, dialectSpelled, isTableLevel } from '../model/dialect-name';
import { showsDatabricks } from '../syntax/detect';
import type { AnalysedFile } from './analysed-file';
import type { Hint } from './parse-file';

type Vote = { readonly name: ColumnLevelName; readonly within: string } | undefined;

const FOR_DATABRICKS: Vote = { name: 'databricks', within: '' };

/** One stray file must not decide how a large workspace is read. */
const MAX_FILES_PER_SIGN = 50;

interface Tally {
  /** How many files could follow the folder or lead it. */
  files: number;
  readonly votes: Map<ColumnLevelName, number>;
}

/** The dialect that each folder suggests for the files that show none. A folder's path is empty or ends in `/`. */
export class FolderDialects {
  private readonly hints = new Map<string, Hint>();
  private readonly hasForeign: boolean;

  constructor(files: readonly AnalysedFile[]) {
    // A workspace with no sign of another dialect is spared the search for signs of Databricks.
    this.hasForeign = files.some(isForeign);
    if (!this.hasForeign) return;
    for (const [folder, { files: total, votes }] of tallies(files)) {
      const votesFor = (name: ColumnLevelName): number => votes.get(name) ?? 0;
      const name = DIALECT_NAMES.reduce((best, next) => (votesFor(next) > votesFor(best) ? next : best));
      if (votes.size === 0) continue;
      const reason = `other files in ${folder || 'the workspace'} show signs of it`;
      this.hints.set(folder, { name: votesFor(name) * MAX_FILES_PER_SIGN >= total ? name : 'databricks', reason });
    }
    // What a folder's own settings say wins over its files, and over those of the folders below.
    const declared = new Map(files.flatMap((file) => sqlfluffHint(file) ?? []));
    for (const folder of [...this.hints.keys(), ...declared.keys()]) {
      const hint = nearest(declared, folder);
      if (hint) this.hints.set(folder, hint);
    }
  }

  /** Nothing where the default dialect prevails. */
  hintFor(path: string): Hint | undefined {
    const hint = this.hints.size === 0 ? undefined : nearest(this.hints, path);
    return hint?.name === 'databricks' ? undefined : hint;
  }

  isOutdatedBy(before: AnalysedFile | undefined, after: AnalysedFile | undefined): boolean {
    if (!this.hasForeign) return after !== undefined && isForeign(after);
    if (!before || !after) return true;
    const [old, now] = [voteOf(before), voteOf(after)];
    return (
      before.reading.isDetected !== after.reading.isDetected ||
      old?.name !== now?.name ||
      old?.within !== now?.within ||
      isSqlfluff(after.source.path)
    );
  }
}

function tallies(files: readonly AnalysedFile[]): Map<string, Tally> {
  const byFolder = new Map<string, Tally>();
  for (const file of files) {
    const vote = voteOf(file);
    for (const folder of vote || file.reading.isDetected ? foldersOf(file.source.path) : []) {
      const tally = getOrAdd(byFolder, folder, (): Tally => ({ files: 0, votes: new Map() }));
      tally.files++;
      if (vote && folder.startsWith(vote.within)) tally.votes.set(vote.name, (tally.votes.get(vote.name) ?? 0) + 1);
    }
  }
  return byFolder;
}

function isForeign(file: AnalysedFile): boolean {
  const { sign } = file.reading;
  if (sign) return file.statements.length > 0 && sign.name !== 'databricks' && sign.within !== file.source.path;
  return sqlfluffHint(file) !== undefined;
}

function voteOf({ reading, content, statements, context }: AnalysedFile): Vote {
  // A dbt macro has no statements of its own, and may be written for several warehouses.
  if (statements.length === 0) return undefined;
  if (reading.sign) return reading.sign;
  if (reading.isDetected) return typeof content === 'string' && showsDatabricks(content) ? FOR_DATABRICKS : undefined;
  return reading.name === 'databricks' && !context.dbt ? FOR_DATABRICKS : undefined;
}

function isSqlfluff(path: string): boolean {
  return path.endsWith('.sqlfluff');
}

function sqlfluffHint({ source: { path }, content }: AnalysedFile): [[folder: string, Hint]] | undefined {
  if (!isSqlfluff(path) || typeof content !== 'string') return undefined;
  const name = dialectSpelled(/^dialect[ \t]*[=:][ \t]*(\w+)/m.exec(content)?.[1] ?? '');
  if (!name || isTableLevel(name)) return undefined;
  return [[foldersOf(path)[0] ?? '', { name, reason: `${path} names it` }]];
}

function nearest(hints: ReadonlyMap<string, Hint>, path: string): Hint | undefined {
  const folder = foldersOf(path).find((candidate) => hints.has(candidate));
  return folder === undefined ? undefined : hints.get(folder);
}

/** Innermost first. */
function foldersOf(path: string): string[] {
  const folders = [''];
  for (let end = path.indexOf('/'); end >= 0; end = path.indexOf('/', end + 1)) folders.unshift(path.slice(0, end + 1));
  return folders;
}
