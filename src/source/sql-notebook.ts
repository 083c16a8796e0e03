import type { Span } from '../model/span';

const CELL_MARKER = /^-- (?:Databricks notebook source|COMMAND -{4,})[ \t]*$/gm;
const LEADING_MAGIC = /^(?:\s|--[^\r\n]*[\r\n])*%(\w+)/;

/** The SQL cells of a Databricks source notebook, or undefined if the text is not one. */
export function sqlCells(text: string): Span[] | undefined {
  if (!text.includes('-- COMMAND --') && !text.includes('-- Databricks notebook source')) return undefined;
  const cells: Span[] = [];
  let start = 0;
  for (const marker of text.matchAll(CELL_MARKER)) {
    cells.push({ start, end: marker.index });
    start = marker.index + marker[0].length;
  }
  cells.push({ start, end: text.length });

  return cells.flatMap((cell) => {
    const magic = LEADING_MAGIC.exec(text.slice(cell.start, cell.end));
    if (!magic) return [cell];
    return magic[1]?.toLowerCase() === 'sql' ? [{ start: cell.start + magic[0].length, end: cell.end }] : [];
  });
}
