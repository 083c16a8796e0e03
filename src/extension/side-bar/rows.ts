import * as vscode from 'vscode';
import type { GapReport, LiteralReport } from '../../model/impact-report';
import type { Layer } from '../../model/layer';
import { type Location, placeLabel } from '../../model/location';
import { count } from '../../model/text';
import type { LiteralTable, RootOutline } from '../../protocol/outline';
import { OPEN_LOCATION } from '../impact-html';
import { evidenceSections } from './evidence-rows';
import { branchRows, nodeRow, type Row } from './row';
import type { ShownAnswers } from './shown-answers';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
const LAYER_LABELS: Readonly<Record<Layer, string>> = { bronze: 'Bronze', silver: 'Silver', gold: 'Gold' };
/** Up to this many tables, every layer starts open. */
const FEW_TABLES = 40;

export async function topRows(answers: ShownAnswers): Promise<Row[]> {
  const roots = await answers.request('lineageLens/outline', {});
  if (roots.length < 2) return roots.flatMap((outline) => sections(answers, outline));
  return roots.map((outline) => ({
    id: outline.root,
    label: outline.name,
    tooltip: outline.basis,
    iconPath: new vscode.ThemeIcon('root-folder'),
    collapsibleState: Expanded,
    children: () => sections(answers, outline),
  }));
}

function sections(answers: ShownAnswers, outline: RootOutline): Row[] {
  return [
    ...layerSections(answers, outline),
    ...evidenceSections(answers, outline),
    literalSection(answers, outline),
    gapSection(answers, outline),
  ];
}

function layerSections(answers: ShownAnswers, { root, layers, basis }: RootOutline): Row[] {
  const areFew = layers.reduce((sum, { tables }) => sum + tables, 0) <= FEW_TABLES;
  return layers.map(({ layer, tables }) => {
    const id = `${root} layer ${layer ?? 'none'}`;
    return {
      id,
      label: layer ? LAYER_LABELS[layer] : 'No layer',
      description: count(tables, 'table'),
      tooltip: basis,
      iconPath: new vscode.ThemeIcon('layers', layer ? new vscode.ThemeColor(`lineageLens.${layer}`) : undefined),
      collapsibleState: areFew ? Expanded : Collapsed,
      children: () =>
        branchRows(
          id,
          (run) => answers.request('lineageLens/outline/tables', { root, layer, run }),
          (table) => nodeRow(root, table, 'table'),
        ),
    };
  });
}

function literalSection(answers: ShownAnswers, { root, basis }: RootOutline): Row {
  const id = `${root} literals`;
  return {
    id,
    label: 'Literals',
    description: 'in gold',
    tooltip: `Hard-coded values, which platform lineage does not show. ${basis}`,
    iconPath: new vscode.ThemeIcon('symbol-constant'),
    collapsibleState: Collapsed,
    children: async () => {
      const rows = await branchRows(
        id,
        (run) => answers.request('lineageLens/outline/literalTables', { root, run }),
        (table) => literalsRow(answers, root, table),
      );
      return rows.length > 0 ? rows : [noneRow(basis)];
    },
  };
}

function gapSection(answers: ShownAnswers, { root, gaps, basis }: RootOutline): Row {
  const id = `${root} gaps`;
  return {
    id,
    label: 'Gaps',
    description: gaps > 0 ? count(gaps, 'gap') : 'none found',
    tooltip: `What could not be analysed. ${basis}`,
    iconPath: new vscode.ThemeIcon('eye-closed'),
    collapsibleState: Collapsed,
    children: async () => {
      const rows = await branchRows(
        id,
        (run) => answers.request('lineageLens/outline/gaps', { root, run }),
        (gap) => gapRow(root, gap),
      );
      return rows.length > 0 ? rows : [noneRow(basis)];
    },
  };
}

function literalsRow(answers: ShownAnswers, root: string, table: LiteralTable): Row {
  const id = `${root} literals of ${table.focus.node}`;
  return {
    ...nodeRow(root, table, 'table'),
    id,
    command: undefined,
    description: count(table.literals, 'literal'),
    collapsibleState: Collapsed,
    children: () =>
      branchRows(
        id,
        (run) => answers.request('lineageLens/outline/literals', { root, table: table.name, run }),
        (literal) => literalRow(root, literal),
      ),
  };
}

function literalRow(root: string, { column, text, kind, reason, location }: LiteralReport): Row {
  const label = `${column} = ${text}`;
  const acknowledged = reason === undefined ? undefined : `acknowledged: ${reason}`;
  const what = kind === 'row' ? 'part of a constant row' : 'a constant column';
  const row: Row = {
    label,
    description: acknowledged ? 'acknowledged' : what,
    tooltip: [label, what, acknowledged, placeLabel(location)].filter(Boolean).join('\n'),
    iconPath: acknowledged
      ? new vscode.ThemeIcon('pass')
      : new vscode.ThemeIcon('warning', new vscode.ThemeColor('problemsWarningIcon.foreground')),
    command: goTo(root, location),
  };
  if (reason === undefined) return row;
  // On a line of its own, since a side bar has no room for it after the value.
  const reasonRow: Row = { label: reason, iconPath: new vscode.ThemeIcon('comment'), command: row.command };
  return { ...row, collapsibleState: Expanded, children: () => [reasonRow] };
}

function gapRow(root: string, { kind, message, location }: GapReport): Row {
  return {
    label: placeLabel(location),
    description: message,
    tooltip: `${message}\n${kind} · ${placeLabel(location)}`,
    iconPath: new vscode.ThemeIcon('question'),
    command: goTo(root, location),
  };
}

function noneRow(basis: string): Row {
  return { label: 'None appear', description: basis, tooltip: basis };
}

function goTo(root: string, location: Location): vscode.Command {
  return { title: 'Go to the SQL', command: OPEN_LOCATION, arguments: [{ root, location }] };
}
