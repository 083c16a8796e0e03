import { NOTHING } from '../model/column';
import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import type { Gap } from '../model/gap';
import type { SqlSource } from '../model/location';
import { encloses, type Span } from '../model/span';
import type { NamePart } from '../model/table-name';
import { bindFile, type BoundStatement, type Environment } from '../resolve';
import { isCode, isProjectFile } from '../source/file-kinds';
import { PlainSource } from '../source/plain-source';
import type { PythonExports } from '../source/python';
import { readSource } from '../source/read-source';
import type { Dialect } from '../syntax/dialects';
import { parseName } from '../syntax/parse';
import { type DialectSources, NOT_SQL, parseFile, type Reading } from './parse-file';
import { type FileContext, valuesFor } from './project';

/** All that can be learnt about a file without any schema. Immutable, so two revisions of a workspace can share it. */
export interface AnalysedFile {
  readonly content: FileContent;
  readonly context: FileContext;
  /** What each of its `%run` cells led to. */
  readonly included: ReadonlyMap<string, AnalysedFile | undefined>;
  readonly source: SqlSource;
  readonly dialect: Dialect;
  readonly reading: Reading;
  readonly statements: readonly BoundStatement[];
  readonly gaps: readonly Gap[];
  readonly comments: readonly Span[];
  /** What it leaves behind for a notebook that runs it. */
  readonly environment: Environment | undefined;
  readonly python: PythonExports | undefined;
}

export interface Analyser extends DialectSources {
  readonly config: Config;
  readonly dialect: Dialect;
  include(from: string, target: string): AnalysedFile | undefined;
}

const NO_INCLUDES: AnalysedFile['included'] = new Map();

export function analyseFile(
  path: string,
  content: FileContent,
  context: FileContext,
  analyser: Analyser,
  earlier?: Reading,
): AnalysedFile {
  if (typeof content !== 'string') {
    const source = new PlainSource(path, '');
    const top = { start: 0, end: 0 };
    const gaps =
      isCode(path) || isProjectFile(path) || context.inProject || path.endsWith('/')
        ? [{ ...content, ...top, source, statement: top }]
        : NOTHING;
    return {
      content,
      context,
      included: NO_INCLUDES,
      source,
      dialect: analyser.dialect,
      reading: NOT_SQL,
      statements: NOTHING,
      gaps,
      comments: NOTHING,
      environment: undefined,
      python: undefined,
    };
  }

  const { config } = analyser;
  const values = valuesFor(context, content);
  const surroundings = { values, runner: context.runner, dbt: context.dbt };
  const {
    source,
    blocks,
    conditional = NOTHING,
    gaps,
    runs,
    python,
  } = readSource(path, content, surroundings, (target) => analyser.include(path, target));
  const included =
    runs.length > 0 ? new Map(runs.map(({ target }) => [target, analyser.include(path, target)])) : NO_INCLUDES;
  const { reading, dialect, script } = parseFile({ source, blocks }, content, context, analyser, earlier);
  const bound = bindFile(source, script, {
    dialect,
    catalog: namePart(context.catalog ?? config.defaultCatalog, dialect),
    schema: namePart(context.schema ?? config.defaultSchema, dialect),
    inPipeline: context.inPipeline,
    values,
    conditional,
    runs: runs.map(({ offset, target }) => ({ offset, environment: included.get(target)?.environment })),
  });
  return {
    content,
    context,
    included,
    source,
    dialect,
    reading,
    statements: bound.statements,
    gaps: [
      ...gaps.map((gap) => ({ ...gap, source, statement: blocks.find((block) => encloses(block, gap)) ?? gap })),
      ...bound.gaps.map(blamePlaceholder),
    ],
    comments: script.comments,
    environment: bound.environment,
    python,
  };
}

function namePart(text: string | undefined, dialect: Dialect): NamePart | undefined {
  if (text === undefined || text === '') return undefined;
  return parseName(text, dialect)?.at(-1) ?? { text, key: dialect.fold(text, false) };
}

/** A placeholder that stands alone can be any piece of SQL, so an error right at one may be no error at all. */
function blamePlaceholder(gap: Gap): Gap {
  if (gap.kind !== 'syntax') return gap;
  const { sql } = gap.source;
  const before = /(?<![\w.}])\$\{[^{}]*\}\s*$/.exec(
    sql.slice(Math.max(gap.statement.start, gap.start - 300), gap.start),
  );
  const at = /^\$\{[^{}]*\}(?![\w.])/.exec(sql.slice(gap.start, gap.start + 300));
  const placeholder = (at ?? before)?.[0].trim();
  if (placeholder === undefined) return gap;
  return {
    ...gap,
    kind: 'unresolved',
    message: `The SQL that ${placeholder} stands for is not known, so this statement was read only in part.`,
  };
}
