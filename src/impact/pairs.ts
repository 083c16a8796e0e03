import { withThoseBehind } from '../graph/statement-facts';
import { groupBy } from '../model/collections';
import type { StatementLineage } from '../model/lineage';
import { fingerprint } from '../model/text';
import type { AnalysedFile } from '../workspace/analysed-file';
import type { Workspace } from '../workspace/workspace';

export interface Revisions {
  readonly before: Workspace;
  readonly after: Workspace;
}

/** One statement in two revisions. An added or a removed one has only one side. */
export interface Pair {
  readonly before: StatementLineage | undefined;
  readonly after: StatementLineage | undefined;
  /** Its text differs in more than layout and comments, or so does that of a temporary view which it reads. */
  readonly edited: boolean;
}

export interface Difference extends Revisions {
  /** The statements that were edited, or that resolve differently, in an order that no earlier edit has a part in. */
  readonly pairs: readonly Pair[];
  /** The files whose text differs, or the settings that they are read with. */
  readonly changedPaths: readonly string[];
}

/** Statements are matched by what they say and what they write, never by line, so a moved file changes nothing. */
export function differenceBetween({ before, after }: Revisions): Difference {
  const pairs: Pair[] = [];
  const reanalysed: string[] = [];
  const paths = before.pathsUnlike(after).filter((path) => !after.isBehind(path));
  for (const path of paths.sort()) {
    const file = after.file(path);
    if (!file || file !== before.file(path)) {
      reanalysed.push(path);
      continue;
    }
    for (const statement of file.statements) {
      const [old, current] = [before.lineageOf(statement), after.lineageOf(statement)];
      if (old !== current) pairs.push({ before: old, after: current, edited: false });
    }
  }

  const removed = new Set(reanalysed.flatMap((path) => before.statementsOf(path)));
  const added = new Set(reanalysed.flatMap((path) => after.statementsOf(path)));
  for (const [identity, edited] of MATCHERS) {
    const candidates = groupBy([...removed].reverse(), identity);
    for (const statement of added) {
      const key = identity(statement);
      const match = key === undefined ? undefined : candidates.get(key)?.pop();
      if (!match) continue;
      pairs.push({ before: match, after: statement, edited });
      removed.delete(match);
      added.delete(statement);
    }
  }
  for (const statement of removed) pairs.push({ before: statement, after: undefined, edited: true });
  for (const statement of added) pairs.push({ before: undefined, after: statement, edited: true });
  const changedPaths = reanalysed.filter((path) => !isReadAlike(before.file(path), after.file(path)));
  return { before, after, changedPaths, pairs: withEditsBehind(pairs) };
}

/** Such a file has the same gaps in both revisions. */
export function hasSameSql(a: AnalysedFile | undefined, b: AnalysedFile | undefined): boolean {
  return a?.source.sql === b?.source.sql && a?.reading.name === b?.reading.name;
}

/** A file is analysed anew whenever its project is edited, even if the edit is undone. */
function isReadAlike(a: AnalysedFile | undefined, b: AnalysedFile | undefined): boolean {
  return hasSameSql(a, b) && a?.content === b?.content && a?.context.key === b?.context.key && b?.included.size === 0;
}

type Identity = (statement: StatementLineage) => string | undefined;

/** The tables that it names count too, since an edited USE changes what the same words mean. */
const text: Identity = (statement) =>
  `${fingerprint(statement)} ${statement.tables.map(({ table }) => table.text.toLowerCase()).join()}`;
const job: Identity = ({ definition, verb, writes }) =>
  `${definition ? 'CREATE' : verb} ${writes.map(({ table }) => table.text.toLowerCase()).join()}`;
const inFile =
  (identity: Identity): Identity =>
  (statement) =>
    `${statement.source.path} ${identity(statement) ?? ''}`;

/** From the surest match to the loosest, each with whether it implies an edit. */
const MATCHERS: readonly (readonly [Identity, boolean])[] = [
  [inFile(text), false],
  [text, false],
  [inFile(job), true],
  [(statement) => (statement.writes.length > 0 ? job(statement) : undefined), true],
];

function withEditsBehind(pairs: readonly Pair[]): Pair[] {
  const edited = new Set(pairs.flatMap((pair) => (pair.edited ? [pair.before, pair.after] : [])));
  const readsEdited = (statement: StatementLineage | undefined): boolean =>
    statement !== undefined && withThoseBehind(statement).some((part) => edited.has(part));
  return pairs.map((pair) =>
    pair.edited || !(readsEdited(pair.before) || readsEdited(pair.after)) ? pair : { ...pair, edited: true },
  );
}
