import type { Css, EdgeSingular, NodeSingular, StylesheetStyle } from 'cytoscape';
import { CONSUMER_KINDS } from '../../src/model/graph-view';
import { EFFECTS } from '../../src/model/impact-report';
import { LAYERS } from '../../src/model/layer';
import { LINE_HEIGHT } from '../layout/geometry';
import { type Icon, iconUrl } from './icons';
import { TYPEFACES } from './text';
import type { Theme } from './theme';

export const LOOSE_DASHES = [2, 4];
export const READ_DASHES = [5, 4];
export const DECLARED_DASHES = [9, 3, 2, 3];
export const TAG_SIZE = 9.5;
export const LINE_WIDTHS = { value: 1.2, read: 1.2, declared: 1.2, traced: 1.6, pinned: 3 } as const;

const PAINTS = ['edited', ...EFFECTS] as const;
const CODE_SIZE = 10.8;
const STAGES = ['cte', 'temporary view'];

export function stylesheetFor(theme: Theme): StylesheetStyle[] {
  return [...cardRules(theme), ...textRules(theme), ...rowRules(theme), ...chipRules(theme), ...edgeRules(theme)];
}

function cardRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('core', { 'active-bg-opacity': 0 } as Css.Node),
    // The page does its own hit testing, so a drag anywhere pans.
    rule('node', {
      width: 'data(width)',
      height: 'data(height)',
      shape: 'round-rectangle',
      'corner-radius': '4',
      'background-opacity': 0,
      color: theme.text,
      'font-family': theme.font,
      'text-valign': 'center',
      events: 'no',
      'z-index-compare': 'manual',
      'z-index': 7,
    }),
    rule('.frame', { 'corner-radius': '8', ...fill(theme.card), ...border(theme.border), 'z-index': 4 }),
    rule('.sheet', { 'z-index': 3 }),
    rule('.header', { 'corner-radius': '5.5', ...fill(theme.muted, 0.1), 'z-index': 5 }),
    ...LAYERS.flatMap((layer) => [
      rule(`.card.${layer}`, { 'border-color': theme[layer] }),
      rule(`.header.${layer}`, fill(theme[layer], 0.2)),
    ]),
    rule(`${ofKind('.card', ['external'])}, .card.recorded`, {
      'border-style': 'dashed',
      'border-width': 1.5,
      ...fill(theme.background),
    }),
    rule(`${ofKind('.card', ['outside'])}, ${ofKind('.header', ['outside'])}`, { shape: 'cut-rectangle' }),
    rule(ofKind('.card', ['outside']), border(theme.muted, 1.5)),
    rule(`${ofKind('.card', ['file'])}, ${ofKind('.header', ['file'])}`, { shape: 'rectangle' }),
    rule(ofKind('.card', ['file']), { 'border-style': 'double', 'border-width': 4 }),
    rule(ofKind('.card', CONSUMER_KINDS), { 'corner-radius': '17' }),
    rule(ofKind('.header', CONSUMER_KINDS), { 'corner-radius': '14', ...fill(theme.accent, 0.1) }),
    rule(ofKind('.card', STAGES), { 'border-style': 'dotted', 'border-width': 1.5, ...fill(theme.background) }),
    rule(ofKind('.header', [...STAGES, 'external']), { 'background-opacity': 0 }),
    rule('.card.focus', { 'border-width': 2.5 }),
    ...PAINTS.map((paint) => rule(`.card.${paint}`, border(theme[paint], paint === 'breaks' ? 3 : 2))),
    rule('.icon', {
      'background-image': (node: NodeSingular) =>
        iconUrl(node.data('icon') as Icon, node.hasClass('on-fill') ? theme.background : theme.text),
      'background-fit': 'contain',
      'background-clip': 'none',
    }),
    rule('.cursor', { ...border(theme.text, 2), 'z-index': 8 }),
  ];
}

function textRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('.text, .row, .block, .chip', { label: 'data(text)' }),
    // Cytoscape aligns a label only outside its node, so it goes to the right and is pulled back.
    rule('.text, .row, .block', {
      'text-halign': 'right',
      'text-margin-x': (node: NodeSingular) =>
        ((node.data('indent') as number | undefined) ?? 7) - (node.data('width') as number),
    }),
    ...Object.entries(TYPEFACES).map(([name, { size, weight }]) =>
      rule(`.${name}`, { 'font-size': size, 'font-weight': weight }),
    ),
    rule('.muted', { color: theme.muted }),
    rule('.role', { 'font-style': 'italic' }),
    rule('.action', { color: theme.accent }),
    ...PAINTS.map((paint) => rule(`.verdict.${paint}`, { color: theme[paint] })),
  ];
}

function rowRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('.row, .block', { 'z-index': 6 }),
    rule('.row.hovered', fill(theme.text, 0.08)),
    rule('.on-traced-path', fill(theme.accent, theme.highContrast ? 0.22 : 0.11)),
    rule('.on-pinned-path', { ...fill(theme.accent, theme.highContrast ? 0.4 : 0.24) }),
    rule('.row.selected', border(theme.accent, 1.5)),
    rule('.row.pinned', fill(theme.accent)),
    rule('.expression', {
      ...fill(theme.code),
      ...border(theme.accent),
      'border-opacity': theme.highContrast ? 1 : 0.5,
      'font-family': theme.codeFont,
      'font-size': CODE_SIZE,
      'line-height': LINE_HEIGHT / CODE_SIZE,
      'text-wrap': 'wrap',
      'text-max-width': '1000px',
      'text-justification': 'left',
    }),
    ...PAINTS.map((paint) => rule(`.impact.${paint}`, fill(theme[paint], 0.12))),
  ];
}

function chipRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('.chip', { 'font-size': 11, 'text-halign': 'center', color: theme.muted }),
    rule('.gap', { color: theme.warning, 'font-weight': 600, 'font-size': 10.5 }),
    rule('.literal', { color: theme.literal, 'font-size': 12 }),
    rule('.function', { 'font-size': 12, 'font-style': 'italic' }),
    rule('.function.on-path, .function.hovered', { ...fill(theme.card), ...border(theme.accent), color: theme.accent }),
    rule('.remove', { 'corner-radius': '8', 'font-size': 12 }),
    rule('.remove.hovered', border(theme.muted)),
    rule('.latent', { opacity: 0 }),
    rule('.latent.near', { opacity: 1 }),
    rule('.handle', { 'corner-radius': '9', ...fill(theme.card), ...border(theme.border), 'font-size': 12 }),
    rule('.handle.opens', { color: theme.text, 'font-size': 10.5, 'font-weight': 600 }),
    rule('.handle.hovered', { ...border(theme.accent, 1.5), color: theme.accent }),
    rule('.handle.onward', { ...fill(theme.accent), ...border(theme.accent), color: theme.background }),
    rule('.on-fill, .function.open', { color: theme.background }),
    rule('.function.open', { ...fill(theme.accent), ...border(theme.accent) }),
    rule('.function.on-fill', { ...fill(theme.accent), ...border(theme.background), color: theme.background }),
    rule('.function.on-fill.open', { ...fill(theme.background), color: theme.accent }),
  ];
}

function edgeRules(theme: Theme): StylesheetStyle[] {
  const colour = (value: string): Css.Edge => ({ 'line-color': value, 'target-arrow-color': value });
  return [
    rule('edge', {
      width: LINE_WIDTHS.value,
      ...colour(theme.edge),
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.7,
      'curve-style': 'unbundled-bezier',
      // Cytoscape has this value, but its typings lack it.
      'edge-distances': 'endpoints' as 'intersection',
      'source-endpoint': (edge: EdgeSingular) => edge.data('start') as string,
      'target-endpoint': (edge: EdgeSingular) => edge.data('end') as string,
      'control-point-weights': (edge: EdgeSingular) => edge.data('weights') as number[],
      'control-point-distances': (edge: EdgeSingular) => edge.data('distances') as number[],
      events: 'no',
      'z-index-compare': 'manual',
      'z-index': 0,
    }),
    rule('edge[tag != ""]', {
      color: theme.text,
      'font-family': theme.font,
      'font-size': TAG_SIZE,
      'text-wrap': 'wrap',
      'text-background-color': theme.background,
      'text-background-opacity': 1,
      'text-background-padding': '2px',
      'text-background-shape': 'roundrectangle',
      'text-border-color': theme.edge,
      'text-border-width': 1,
      'text-border-opacity': 1,
    }),
    rule('edge[tagPlace = "middle"]', { label: 'data(tag)' }),
    rule('edge[tagPlace = "source"]', { 'source-label': 'data(tag)', 'source-text-margin-x': clearOfCard }),
    rule('edge[tagPlace = "target"]', {
      'target-label': 'data(tag)',
      'target-text-margin-x': (edge: EdgeSingular) => -clearOfCard(edge),
    }),
    rule('edge.faded', { opacity: theme.highContrast ? 0.6 : 0.45 }),
    rule('edge.traced', { width: LINE_WIDTHS.traced, ...colour(theme.accent), 'z-index': 1 }),
    rule('edge.pinned', { width: LINE_WIDTHS.pinned, ...colour(theme.accent), 'arrow-scale': 0.65, 'z-index': 2 }),
    // Above the other lines, which would strike a word through.
    rule('edge[tag != ""][tag != "✓"]', { 'z-index': 2.5 }),
    rule('edge.outdated', {
      'line-opacity': 0.55,
      'target-arrow-fill': 'hollow',
      color: theme.warning,
      'font-style': 'italic',
    }),
    rule('edge.declared', { 'line-style': 'dashed', 'line-dash-pattern': DECLARED_DASHES }),
    rule('edge.loose', { 'line-style': 'dashed', 'line-dash-pattern': LOOSE_DASHES }),
    rule('edge.read', { 'line-style': 'dashed', 'line-dash-pattern': READ_DASHES, 'target-arrow-shape': 'vee' }),
  ];
}

export function tagWidth(tag: string): number {
  return Math.ceil(tag.length * TAG_SIZE * 0.55) + 8;
}

/** How far a label's middle stands from its card: past the arrow, or the [+] on the card's edge. */
function clearOfCard(edge: EdgeSingular): number {
  return 13 + Math.max(...(edge.data('tag') as string).split('\n').map(tagWidth)) / 2;
}

function ofKind(selector: string, kinds: readonly string[]): string {
  return kinds.map((kind) => `${selector}[kind = "${kind}"]`).join(', ');
}

function fill(colour: string, opacity = 1): Css.Node {
  return { 'background-color': colour, 'background-opacity': opacity };
}

function border(colour: string, width = 1): Css.Node {
  return { 'border-color': colour, 'border-width': width };
}

function rule(selector: string, style: Css.Node | Css.Edge): StylesheetStyle {
  return { selector, style };
}
