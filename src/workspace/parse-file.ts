import type { Config } from '../model/config';
import { isSourceNotebook } from '../source/cells';
import type { ExtractedSql } from '../source/read-source';
import { type Parsed, parseDetecting } from '../syntax/detect';
import { DEFAULT_DIALECT, type Dialect, withBackticks } from '../syntax/dialects';
import { parse } from '../syntax/parse';
import type { FileContext } from './project';

/** Parses a file in its own dialect. Notebooks, Python and dashboards are Databricks' wherever they are kept. */
export function parseFile(
  { source, blocks }: Pick<ExtractedSql, 'source' | 'blocks'>,
  content: string,
  { dbt, runner }: FileContext,
  given: { readonly config: Config; readonly dialect: Dialect },
): Parsed {
  const parseAs = (chosen: Dialect): Parsed => {
    const dialect = dbt ? withBackticks(chosen) : chosen;
    return { dialect, script: parse(source.sql, dialect, blocks) };
  };
  if (!/\.sql$/i.test(source.path) || isSourceNotebook(content)) return parseAs(DEFAULT_DIALECT);
  // What a bundle runs needs no detecting.
  const isSettled = given.config.dialect !== undefined || runner !== undefined;
  return isSettled ? parseAs(given.dialect) : parseDetecting(source.path, content, parseAs);
}
