import { field } from '../field';

export interface ShownCell {
  readonly isCode: boolean;
  readonly language: string;
  readonly text: string;
}

export function isJupyter(path: string): boolean {
  return /\.ipynb$/i.test(path);
}

/** An open notebook as it would be saved, without its outputs. */
export function notebookJson(cells: readonly ShownCell[], editorMetadata: unknown): string {
  // Where VS Code keeps the file's own metadata, now and in older releases.
  const metadata = field(editorMetadata, 'metadata') ?? field(editorMetadata, 'custom', 'metadata') ?? editorMetadata;
  // The editor gives this language to every cell that has none, even where Databricks' metadata names another.
  const usual = field(metadata, 'language_info', 'name') ?? field(metadata, 'kernelspec', 'language') ?? 'python';
  const saved = cells.map(({ isCode, language, text }) => ({
    cell_type: isCode ? 'code' : 'markdown',
    metadata: isCode && !isSameLanguage(language, usual) ? { vscode: { languageId: language } } : {},
    source: text.split(/(?<=\n)/),
  }));
  return JSON.stringify({ cells: saved, metadata: metadata ?? {}, nbformat: 4 }, undefined, 1);
}

function isSameLanguage(language: string, other: unknown): boolean {
  return typeof other === 'string' && language.toLowerCase() === other.toLowerCase();
}

/** Whether two notebooks show the same text, whatever their outputs and layout. */
export function haveSameCells(a: string, b: string): boolean {
  const cells = cellTexts(a);
  return cells !== undefined && cells === cellTexts(b);
}

function cellTexts(json: string): string | undefined {
  try {
    const cells = field(JSON.parse(json), 'cells');
    if (!Array.isArray(cells)) return undefined;
    return JSON.stringify(cells.map((cell) => [field(cell, 'source')].flat().join('').replaceAll('\r\n', '\n')));
  } catch {
    return undefined;
  }
}
