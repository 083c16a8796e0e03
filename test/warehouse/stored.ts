import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Dataset, type Entity, entityKey, evidencePath, type EvidenceSet } from '../../src/model/evidence';

export function storedText(root: string) {
  return readFileSync(join(root, evidencePath('databricks')), 'utf8');
}

export function storedSet(root: string): EvidenceSet {
  return JSON.parse(storedText(root));
}

/** Each edge as `from > to`, with its runs. A definition has none, and gives 0. */
export function runsByEdge({ edges }: EvidenceSet) {
  return Object.fromEntries(
    edges.map(({ from, fromColumn, to, toColumn, runs }) => [
      `${spell(from, fromColumn)} > ${spell(to, toColumn)}`,
      runs?.count ?? 0,
    ]),
  );
}

function spell(end: Dataset | Entity, column?: string) {
  if (end.kind === 'table') return [...end.parts, ...(column ? [column] : [])].join('.');
  return end.kind === 'entity' ? entityKey(end) : end.kind === 'path' ? end.path : end.name;
}
