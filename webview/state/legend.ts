import { CONSUMER_KINDS, type NodeKind } from '../../src/model/graph-view';
import { EFFECTS } from '../../src/model/impact-report';
import { type Layer, LAYERS } from '../../src/model/layer';
import { columnRows, type Paint } from './card';
import { type Tag, TAGS } from './origins';
import type { Scene } from './scene';
import { EXPRESSION_MARK, FED_MARK, GAP_MARK, LITERAL_MARK, nounOf, PAINTS } from './wording';

export type Swatch =
  | { readonly type: 'layer'; readonly layer: Layer }
  | { readonly type: 'kind'; readonly kind: NodeKind }
  | { readonly type: 'recorded' }
  | { readonly type: 'tag'; readonly tag: Tag }
  | { readonly type: 'line'; readonly line: 'value' | 'read' | 'loose' | 'declared' | 'traced' | 'pinned' }
  | {
      readonly type: 'sign';
      readonly sign: string;
      readonly colour: Paint | 'accent' | 'muted' | 'literal' | 'warning';
    };

export interface LegendEntry {
  readonly swatch: Swatch;
  readonly meaning: string;
}

const KINDS: readonly NodeKind[] = ['external', 'outside', 'file', ...CONSUMER_KINDS, 'cte', 'temporary view'];

/** Only what is in the picture, so that it stays short. */
export function legendOf({ cards, links }: Scene): LegendEntry[] {
  const nodes = cards.flatMap((card) => (card.type === 'node' ? card.node : []));
  const rows = cards.flatMap(columnRows);
  const paints = cards.flatMap((card) => card.rows).flatMap((row) => (row.type === 'impact' ? row.paint : []));
  const entries: LegendEntry[] = [];
  const add = (isDrawn: boolean, swatch: Swatch, meaning: string): void => {
    if (isDrawn) entries.push({ swatch, meaning });
  };

  for (const layer of LAYERS)
    add(
      nodes.some((node) => node.layer === layer),
      { type: 'layer', layer },
      layer,
    );
  for (const kind of KINDS)
    add(
      nodes.some((node) => node.kind === kind),
      { type: 'kind', kind },
      nounOf(kind),
    );
  add(
    nodes.some(({ recordedAs }) => recordedAs !== undefined),
    { type: 'recorded' },
    'recorded consumer',
  );
  const lines = new Set(links.map(({ kind, emphasis }) => (kind === 'value' ? (emphasis ?? kind) : kind)));
  add(lines.has('value'), { type: 'line', line: 'value' }, 'feeds');
  add(lines.has('read'), { type: 'line', line: 'read' }, 'read (filter, join)');
  add(lines.has('traced'), { type: 'line', line: 'traced' }, 'selected path');
  add(lines.has('pinned'), { type: 'line', line: 'pinned' }, 'pinned path');
  add(lines.has('loose'), { type: 'line', line: 'loose' }, 'may feed: column not known');
  add(lines.has('declared'), { type: 'line', line: 'declared' }, 'declared in a property graph');
  const tags = new Set(links.flatMap((link) => link.tags ?? []));
  for (const tag of Object.keys(TAGS) as Tag[]) add(tags.has(tag), { type: 'tag', tag }, TAGS[tag]);
  const goesOn = cards.some(({ handles }) => handles.some(({ hidesPath }) => hidesPath));
  add(goesOn, { type: 'sign', sign: '⊕', colour: 'accent' }, 'path goes on');

  const isComputed = rows.some(({ steps }) => steps.length > 0);
  const isLiteral = rows.some(({ column }) => column.literals.length > 0);
  const isFed = rows.some(({ column }) => column.fedByLiteral && column.literals.length === 0);
  add(isComputed, { type: 'sign', sign: EXPRESSION_MARK, colour: 'muted' }, 'transformation');
  add(isLiteral, { type: 'sign', sign: LITERAL_MARK, colour: 'literal' }, 'literal');
  add(isFed, { type: 'sign', sign: FED_MARK, colour: 'literal' }, 'fed by a literal');
  add(
    nodes.some(({ gaps }) => gaps > 0),
    { type: 'sign', sign: GAP_MARK, colour: 'warning' },
    'gap: not fully analysed',
  );
  for (const paint of ['edited', ...EFFECTS] as const)
    add(paints.includes(paint), { type: 'sign', sign: PAINTS[paint].sign, colour: paint }, paint);
  return entries;
}
