import { getOrAdd } from '../model/collections';
import {
  type ColumnLevelName,
  type DialectChoice,
  dialectSpelled,
  type ForeignParser,
  isTableLevel,
} from '../model/dialect-name';
import { endingOf, isSqlFile, SQL_ENDINGS } from '../model/sql-endings';
import { isSourceNotebook } from '../source/cells';
import type { ExtractedSql } from '../source/read-source';
import type { Script } from '../syntax/ast';
import { type ParseAs, type Sign, signOf } from '../syntax/detect';
import { type Dialect, dialectNamed, forTemplates } from '../syntax/dialects';
import { parse } from '../syntax/parse';
import { parseTables } from '../syntax/table-level/parse-tables';
import type { DialectSettings } from './dialect-settings';
import type { FileContext } from './project';

/** What a file's surroundings suggest. */
export interface Hint extends DialectChoice {
  readonly name: ColumnLevelName;
}

/** Which dialect a file was read in, and what that rests on. */
export interface Reading extends DialectChoice {
  /** Nothing settled it beforehand, so it holds only as long as `hint` does. */
  readonly isDetected?: boolean;
  readonly sign?: Sign | undefined;
  readonly hint?: Hint | undefined;
}

export interface DialectSources {
  readonly settings: DialectSettings;
  readonly foreignParser: ForeignParser | undefined;
  hintFor(path: string): Hint | undefined;
}

export const NOT_SQL: Reading = {
  name: 'databricks',
  reason: "notebooks, Python and dashboards are always read as Databricks'",
};

const NO_SIGN = 'nothing in it or around it shows another dialect';

/** `earlier` is how the same text was read under another hint. */
export function parseFile(
  { source, blocks }: Pick<ExtractedSql, 'source' | 'blocks'>,
  content: string,
  context: FileContext,
  sources: DialectSources,
  earlier?: Reading,
): { readonly reading: Reading; readonly dialect: Dialect; readonly script: Script } {
  const { path, sql } = source;
  const dialectOf = (name: DialectChoice['name']): Dialect =>
    context.dbt && !source.isPlain ? forTemplates(dialectNamed(name)) : dialectNamed(name);
  const scripts = new Map<ColumnLevelName, Script>();
  const parseAs: ParseAs = (name) => getOrAdd(scripts, name, () => parse(sql, dialectOf(name), blocks));

  const reading =
    settled(source, content, context, sources.settings) ??
    detected(earlier?.isDetected ? earlier.sign : signOf(path, content, parseAs), sources.hintFor(path), parseAs);
  const { name } = reading;
  const script = isTableLevel(name) ? parseTables(sql, name, blocks, sources.foreignParser) : parseAs(name);
  return { reading, dialect: dialectOf(name), script };
}

function settled(
  { path, isPlain }: ExtractedSql['source'],
  content: string,
  { dbt, runner }: FileContext,
  settings: DialectSettings,
): Reading | undefined {
  if (!isSqlFile(path) || (!isPlain && isSourceNotebook(content))) return NOT_SQL;
  const asked = settings.of(path);
  if (dbt?.layout.positionOf(path)) {
    const adapter = dialectSpelled(dbt.adapter ?? '');
    const choice = asked ?? (adapter && { name: adapter, reason: "that is its dbt project's adapter" });
    if (choice) return forDbt(choice);
  }
  if (asked) return asked;
  if (runner !== undefined) return { name: 'databricks', reason: 'a bundle runs it' };
  const name = SQL_ENDINGS.get(endingOf(path));
  const reason = `its name ends in .${endingOf(path)}`;
  return name && { name, reason, sign: isTableLevel(name) ? undefined : { name, reason, within: '' } };
}

/** Only our own parser reads the statements that stand for a dbt project's files. */
function forDbt(choice: DialectChoice): DialectChoice {
  if (!isTableLevel(choice.name)) return choice;
  return {
    name: choice.name === 'redshift' ? 'postgres' : 'databricks',
    reason: `that is the nearest to ${choice.name} in which a dbt project can be read`,
  };
}

function detected(sign: Sign | undefined, hint: Hint | undefined, parseAs: ParseAs): Reading {
  const reading = ({ name, reason }: DialectChoice): Reading => ({ name, reason, isDetected: true, sign, hint });
  const errorsIn = (name: ColumnLevelName): number => parseAs(name).errors.length;
  if (sign) return reading(narrows(hint, sign) ? hint : sign);
  if (!hint) return reading({ name: 'databricks', reason: NO_SIGN });
  const fits = errorsIn(hint.name) === 0 || errorsIn(hint.name) <= errorsIn('databricks');
  return reading(
    fits ? hint : { name: 'databricks', reason: `it has more errors as ${hint.name}, which its folder suggests` },
  );
}

/** Whether the same text would be read in the same way under this hint. */
export function holdsUnder({ isDetected, sign, hint: old }: Reading, hint: Hint | undefined): boolean {
  if (!isDetected || (sign && !narrows(old, sign) && !narrows(hint, sign))) return true;
  return old?.name === hint?.name && old?.reason === hint?.reason;
}

/** CockroachDB has most of PostgreSQL's signs too. */
function narrows(hint: Hint | undefined, sign: Sign): hint is Hint {
  return sign.name === 'postgres' && sign.within === '' && hint?.name === 'cockroachdb';
}
