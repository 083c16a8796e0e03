import { itemsOf, member, readJson, stringOf, textOf } from './json';
import type { MappedText } from './mapped-text';
import type { SqlWriter } from './sql-writer';

export interface Cell {
  /** The notebook's own language, or the word of the cell's magic: `sql`, `python`, `run`, `md`. */
  readonly language: string;
  readonly code: MappedText;
}

export interface Notebook {
  readonly cells: readonly Cell[];
  /** For a Jupyter notebook, the whole text of every cell as an editor shows it. */
  readonly shown?: readonly MappedText[];
}

const MARKER =
  /^[^\S\r\n]*(?:--|#)[^\S\r\n]*(?:Databricks[^\S\r\n]+notebook[^\S\r\n]+source|COMMAND[^\S\r\n]+-{4,})[^\S\r\n]*$/gim;
const TITLE = /^(?:\s*(?:--|#)[^\S\r\n]*DBTITLE\b.*)*\s*/i;
const MAGIC_PREFIX = /^[^\S\r\n]*(?:--|#)[^\S\r\n]*MAGIC\b[^\S\r\n]?/gim;
/** The first line that is neither blank nor a comment, up to the end of its magic word if it has one. */
const MAGIC = /^[^\S\r\n]*(?!--|#)(?=\S)(?:%%?([a-z][\w-]*))?/im;

export function isSourceNotebook(text: string): boolean {
  return /COMMAND\s+--|notebook\s+source/i.test(text) && text.search(MARKER) >= 0;
}

/** A notebook in Databricks' source format, where comments divide the cells and hide those in other languages. */
export function sourceNotebook(file: MappedText, language: string): Notebook {
  const markers = [...file.text.matchAll(MARKER)];
  const starts = [0, ...markers.map((marker) => marker.index + marker[0].length)];
  const cells = starts.map((start, index): Cell => {
    const whole = file.slice(start, markers[index]?.index);
    const body = whole.slice(TITLE.exec(whole.text)?.[0].length ?? 0);
    if (body.text.search(MAGIC_PREFIX) !== 0) return cellOf(whole, language);
    const cell = cellOf(
      body.replace(MAGIC_PREFIX, () => ''),
      '',
    );
    // With no magic word it is a comment as far as its own notebook is concerned.
    return cell.language === '' ? cellOf(whole, language) : cell;
  });
  return { cells };
}

/** These apply to one line of a Python cell, and leave the rest Python. */
const LINE_MAGICS = new Set([
  'load_ext',
  'reload_ext',
  'autoreload',
  'matplotlib',
  'env',
  'config',
  'time',
  'timeit',
  'capture',
]);

function cellOf(code: MappedText, language: string): Cell {
  const magic = MAGIC.exec(code.text);
  const word = magic?.[1]?.toLowerCase();
  if (!magic || word === undefined || LINE_MAGICS.has(word)) return { language, code };
  return { language: languageNamed(word), code: code.slice(magic.index + magic[0].length) };
}

/** Kernels, editors and magics have many names for one language. */
function languageNamed(written: string): string {
  const name = written.toLowerCase();
  if (/^(?:py|i?python\d*|(?:\w+_)?pyspark\d*)?$/.test(name)) return 'python';
  if (/^(?:spark|.*-)sql$/.test(name)) return 'sql';
  return name === 'spark' ? 'scala' : name === 'sparkr' ? 'r' : name;
}

export function jupyterNotebook(file: MappedText, out: SqlWriter): Notebook {
  const root = readJson(file, 'notebook', out);
  const metadata = member(root, 'metadata');
  const language =
    stringOf(member(member(metadata, 'application/vnd.databricks.v1+notebook'), 'language')) ??
    stringOf(member(member(metadata, 'language_info'), 'name')) ??
    stringOf(member(member(metadata, 'kernelspec'), 'language')) ??
    'python';
  if (root && !member(root, 'cells') && out.gaps.length === 0)
    out.gap(file.slice(0, 1), 'This notebook has no list of cells.', 'unreadable');

  const nodes = itemsOf(member(root, 'cells'));
  const isCode = nodes.map((node) => stringOf(member(node, 'cell_type')) === 'code');
  const shown = nodes.map((node) => textOf(member(node, 'source'), file));
  const cells = shown.flatMap((code, index) => {
    const own = stringOf(member(member(member(nodes[index], 'metadata'), 'vscode'), 'languageId'));
    return isCode[index] ? [cellOf(code, languageNamed(own ?? language))] : [];
  });
  return { cells, shown };
}

/** The notebook that a `%run` cell names, without the arguments after it. */
export function runTarget({ code }: Cell): MappedText {
  const [whole = '', , path = ''] = /^\s*(["']?)((?<=["']).*?(?=\1)|\S*)/.exec(code.text) ?? [];
  return code.slice(whole.length - path.length, whole.length);
}
