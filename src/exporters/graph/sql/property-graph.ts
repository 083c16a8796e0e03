// A label belongs to a whole table, so each layer, and each kind of step between two layers, is a view of its own.
import type { StepKind } from '../../../model/graph-export';
import { type Layer, LAYERS } from '../../../model/layer';
import { compareText } from '../../../model/text';
import { withCommas } from '../shared';

export interface EdgeGroup {
  readonly from: Layer | null;
  readonly step: StepKind;
  readonly to: Layer | null;
}

const labelOf = (layer: Layer | null): string => layer ?? 'no_layer';
const isLayer = (column: string, layer: Layer | null): string => `${column} ${layer ? `= '${layer}'` : 'IS NULL'}`;

export function groupName({ from, step, to }: EdgeGroup): string {
  return `lineage_lens_${labelOf(from)}_${step}_${labelOf(to)}`;
}

export function* propertyGraph(groups: Iterable<EdgeGroup>): Generator<string> {
  const layers = [...LAYERS, null];
  const sorted = [...groups].sort((a, b) => compareText(groupName(a), groupName(b)));
  for (const layer of layers) {
    yield `CREATE OR REPLACE VIEW lineage_lens_${labelOf(layer)} AS
SELECT name, kind, file, line FROM lineage_lens_vertices WHERE ${isLayer('layer', layer)};\n`;
  }
  for (const group of sorted) {
    yield `CREATE OR REPLACE VIEW ${groupName(group)} AS
SELECT e.source_name, e.target_name, e.origins
FROM lineage_lens_edges e
JOIN lineage_lens_vertices s ON s.name = e.source_name
JOIN lineage_lens_vertices t ON t.name = e.target_name
WHERE e.step = '${group.step}' AND ${isLayer('s.layer', group.from)} AND ${isLayer('t.layer', group.to)};\n`;
  }

  const vertices = layers.map(labelOf).map((label) => `  lineage_lens_${label} KEY (name) LABEL ${label}`);
  const edges = sorted.map(
    (group) => `  ${groupName(group)} KEY (source_name, target_name)
    SOURCE KEY (source_name) REFERENCES lineage_lens_${labelOf(group.from)} (name)
    DESTINATION KEY (target_name) REFERENCES lineage_lens_${labelOf(group.to)} (name)
    LABEL ${group.step}`,
  );
  yield 'DROP PROPERTY GRAPH IF EXISTS lineage_lens;';
  yield 'CREATE PROPERTY GRAPH lineage_lens\nVERTEX TABLES (';
  yield* withCommas(vertices);
  if (edges.length > 0) yield ')\nEDGE TABLES (';
  yield* withCommas(edges);
  yield ');';
}
