import type { Css, EdgeSingular, StylesheetStyle } from 'cytoscape';
import { LAYERS } from '../../src/model/layer';
import { TYPEFACES } from './text';
import type { Theme } from './theme';

export function stylesheetFor(theme: Theme): StylesheetStyle[] {
  return [...cardRules(theme), ...rowRules(theme), ...textRules(theme), ...edgeRules(theme)];
}

function cardRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('node', { width: 'data(width)', height: 'data(height)', 'overlay-opacity': 0, 'z-index-compare': 'manual' }),
    rule('.card, .band', { shape: 'round-rectangle', events: 'no' }),
    rule('.card', {
      'corner-radius': '8',
      'background-color': theme.card,
      'border-width': 1,
      'border-color': theme.border,
      'z-index': 3,
    }),
    rule('.band', { 'corner-radius': '5', 'background-color': theme.muted, 'background-opacity': 0.08, 'z-index': 4 }),
    ...LAYERS.flatMap((layer) => [
      rule(`.card.${layer}`, { 'border-color': theme[layer] }),
      rule(`.band.${layer}`, { 'background-color': theme[layer], 'background-opacity': 0.24 }),
    ]),
    rule('.card[kind = "external"]', {
      'border-style': 'dashed',
      'border-width': 1.5,
      'background-color': theme.background,
    }),
    rule('.card[kind = "file"], .band[kind = "file"]', { shape: 'rectangle' }),
    rule('.card[kind = "file"]', { 'border-style': 'double', 'border-width': 4 }),
    rule('.card[kind = "query"]', { 'corner-radius': '18', 'border-style': 'dotted', 'border-width': 2 }),
    rule('.band[kind = "query"]', { 'corner-radius': '14' }),
    rule('.card.focus', { 'border-width': 2.5 }),
    rule('.card.selected', { 'border-width': 2.5, 'border-color': theme.accent }),
  ];
}

function rowRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('.row, .header', { shape: 'rectangle', 'background-opacity': 0, 'z-index': 5 }),
    rule('.row.hovered', { 'background-color': theme.text, 'background-opacity': 0.08 }),
    rule('.row.on-path', { 'background-color': theme.accent, 'background-opacity': theme.highContrast ? 0.3 : 0.18 }),
    rule('.row.selected', { 'border-width': 1.5, 'border-color': theme.accent }),
  ];
}

function textRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('.text', {
      label: 'data(text)',
      color: theme.text,
      'font-family': theme.font,
      'text-valign': 'center',
      'background-opacity': 0,
      events: 'no',
      'z-index': 6,
    }),
    ...Object.entries(TYPEFACES).map(([name, { size, weight }]) =>
      rule(`.text.${name}`, { 'font-size': size, 'font-weight': weight }),
    ),
    rule('.leading', { 'text-halign': 'right' }),
    rule('.trailing', { 'text-halign': 'left' }),
    rule('.text.muted', { color: theme.muted }),
    rule('.text.action', { color: theme.accent }),
    rule('.text.gap', { color: theme.warning }),
    rule('.text.literal', { color: theme.literal }),
    rule('.text.faded', { 'text-opacity': theme.highContrast ? 0.8 : 0.7 }),
  ];
}

function edgeRules(theme: Theme): StylesheetStyle[] {
  return [
    rule('edge', {
      width: 1,
      'line-color': theme.edge,
      'target-arrow-color': theme.edge,
      'target-arrow-shape': 'triangle',
      'arrow-scale': 0.6,
      'curve-style': 'unbundled-bezier',
      // Cytoscape has this value, but its typings lack it.
      'edge-distances': 'endpoints' as 'intersection',
      'source-endpoint': '50% 0',
      'target-endpoint': '-50% 0',
      'control-point-weights': (edge: EdgeSingular) => edge.data('weights') as number[],
      'control-point-distances': (edge: EdgeSingular) => edge.data('distances') as number[],
      events: 'no',
      'z-index-compare': 'manual',
      'z-index': 1,
    }),
    rule('edge.backward', { 'source-endpoint': '-50% 0' }),
    rule('edge.backward, edge.loop', { 'target-endpoint': '50% 0', 'arrow-scale': 0.9 }),
    rule('edge.read', { 'line-style': 'dashed', 'line-dash-pattern': [4, 4] }),
    rule('edge.faded', { opacity: theme.highContrast ? 0.5 : 0.3 }),
    rule('edge.on-path', {
      width: 2,
      'line-color': theme.accent,
      'target-arrow-color': theme.accent,
      'arrow-scale': 0.8,
      'z-index': 2,
    }),
  ];
}

function rule(selector: string, style: Css.Node | Css.Edge): StylesheetStyle {
  return { selector, style };
}
