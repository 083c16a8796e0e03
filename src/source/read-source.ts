import type { SqlSource } from '../model/location';
import type { Span } from '../model/span';
import { isSqlFile } from '../model/sql-endings';
import { type Cell, isSourceNotebook, jupyterNotebook, type Notebook, runTarget, sourceNotebook } from './cells';
import { readDashboard } from './dashboard';
import { type DbtProject, readDbt } from './dbt';
import { isTooDense, TOO_DENSE } from './density';
import { isProjectFile } from './file-kinds';
import { MappedSource } from './mapped-source';
import { MappedText } from './mapped-text';
import { hasBraces, withParameters } from './parameters';
import { PlainSource } from './plain-source';
import { mayUseSpark, type PythonExports, PythonReader } from './python';
import { type SourceGap, SqlWriter } from './sql-writer';
import { parseYaml } from './yaml';

/** What the rest of the workspace says about one file. */
export interface Surroundings {
  /** The values of its placeholders and parameters. */
  readonly values: ReadonlyMap<string, string>;
  readonly runner: string | undefined;
  readonly dbt: DbtProject | undefined;
}

/** Gives what the notebook that a `%run` names hands over, or undefined if it cannot be followed. */
export type Include = (target: string) => { readonly python: PythonExports | undefined } | undefined;

export interface ExtractedSql {
  readonly source: SqlSource;
  /** The ranges that hold SQL. No statement crosses the end of one. */
  readonly blocks: readonly Span[];
  /** Those of them that may not run. */
  readonly conditional?: readonly Span[];
  readonly gaps: readonly SourceGap[];
  /** Each `%run`, with the offset in the SQL at which it happens. */
  readonly runs: readonly { readonly offset: number; readonly target: string }[];
  readonly python: PythonExports | undefined;
}

/** Whether a file is SQL and nothing else, which most are. */
export function isPlainSql(path: string, text: string): boolean {
  return isSqlFile(path) && !hasBraces(text) && !isSourceNotebook(text);
}

export function readSource(path: string, text: string, surroundings: Surroundings, include: Include): ExtractedSql {
  const { dbt, runner } = surroundings;
  const plain = (): ExtractedSql => ({
    source: new PlainSource(path, text, runner),
    blocks: [{ start: 0, end: text.length }],
    gaps: [],
    runs: [],
    python: undefined,
  });
  if (isTooDense(text))
    return { ...plain(), blocks: [], gaps: [{ kind: 'limit', message: TOO_DENSE, start: 0, end: text.length }] };
  if (!dbt && isPlainSql(path, text)) return plain();

  const file = MappedText.of(text);
  const out = new SqlWriter();
  const notebook = notebookOf(path, file, out);
  const extracted = (
    rest: Pick<ExtractedSql, 'runs' | 'python'> = { runs: [], python: undefined },
    by = runner,
  ): ExtractedSql => ({
    source: new MappedSource(path, text, out.finish(), by, notebook),
    blocks: out.blocks,
    conditional: out.conditional,
    gaps: out.gaps,
    ...rest,
  });

  if (notebook) return extracted(readCells(path, notebook, surroundings, include, out));
  if (isProjectFile(path)) reportYamlFault(file, out);
  if (readDbt(path, file, dbt, out)) return extracted();

  const dashboard = /([^/]*)\.lvdash\.json$/i.exec(path)?.[1];
  if (dashboard !== undefined) {
    readDashboard(file, out);
    return extracted(undefined, `dashboard ${dashboard}`);
  }
  if (isPlainSql(path, text)) return plain();
  const language = isSqlFile(path) ? 'sql' : /\.py$/i.test(path) && mayUseSpark(text) ? 'python' : 'other';
  return extracted(readCells(path, { cells: [{ language, code: file }] }, surroundings, include, out));
}

function notebookOf(path: string, file: MappedText, out: SqlWriter): Notebook | undefined {
  if (/\.ipynb$/i.test(path)) return jupyterNotebook(file, out);
  const extension = /\.(sql|py)$/i.exec(path)?.[1]?.toLowerCase();
  return extension && isSourceNotebook(file.text)
    ? sourceNotebook(file, extension === 'py' ? 'python' : 'sql')
    : undefined;
}

/** The notebooks that a file runs, as it names them. */
export function runTargetsIn(path: string, text: string): string[] {
  const notebook =
    text.includes('%') && /%run/i.test(text) ? notebookOf(path, MappedText.of(text), new SqlWriter()) : undefined;
  return notebook?.cells.filter(({ language }) => language === 'run').map((cell) => runTarget(cell).text) ?? [];
}

function readCells(
  path: string,
  { cells }: Notebook,
  { values }: Surroundings,
  include: Include,
  out: SqlWriter,
): Pick<ExtractedSql, 'runs' | 'python'> {
  const runs: { readonly offset: number; readonly target: string }[] = [];
  let reader: PythonReader | undefined;
  const python = (): PythonReader => (reader ??= new PythonReader(out, (name) => values.get(name), path));
  for (const [index, cell] of cells.entries()) {
    const { language, code } = cell;
    if (language === 'sql' && isResultUsed(cells, index)) python().readResult(withParameters(code));
    else if (language === 'sql') out.block(withParameters(code));
    else if (language === 'python' && code.text.trim() !== '') python().read(code);
    else if (language === 'run') {
      const target = runTarget(cell);
      const included = include(target.text);
      runs.push({ offset: out.length, target: target.text });
      if (!included)
        out.gap(
          target,
          `The notebook ${target.text} is not in the workspace, or runs this one in turn, so what it sets up is not known.`,
        );
      if (included?.python) python().include(included.python);
    } else if ((language === 'scala' || language === 'r') && /\bspark|\bsql\(/i.test(code.text)) {
      out.gap(code, `${language === 'r' ? 'R' : 'Scala'} cells are not analysed.`);
    }
  }
  return { runs, python: reader?.finish() };
}

/** `_sqldf` is the result of the latest SQL cell. */
function isResultUsed(cells: Notebook['cells'], index: number): boolean {
  for (let at = index + 1; at < cells.length; at++) {
    const { language, code } = cells[at] as Cell;
    if (language === 'sql') return false;
    if (language === 'python' && /\b_sqldf\b/.test(code.text)) return true;
  }
  return false;
}

function reportYamlFault(file: MappedText, out: SqlWriter): void {
  const [error] = parseYaml(file.text).errors;
  if (!error) return;
  if (error.code === 'RESOURCE_EXHAUSTION') {
    out.gap(file.slice(0, 1), error.message, 'limit');
    return;
  }
  out.gap(
    file.slice(error.pos[0], Math.min(error.pos[1], file.text.length)),
    `This is not valid YAML, so some of its settings may be missed: ${error.message}.`,
    'unreadable',
  );
}
