import * as vscode from 'vscode';
import { dayOf } from '../../model/evidence';
import type { ConsumerChoice } from '../../model/evidence-outline';
import type { ConsumerKind } from '../../model/graph-view';
import { count, listOf } from '../../model/text';
import type { RootOutline } from '../../protocol/outline';
import { branchRows, nodeRow, type Row } from './row';
import type { ShownAnswers } from './shown-answers';

const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;

const ICONS: Readonly<Record<ConsumerKind, string>> = {
  dashboard: 'graph',
  notebook: 'notebook',
  query: 'terminal',
  job: 'play-circle',
  pipeline: 'server-process',
  client: 'vm',
};

/** Only those that have something in them, so that a workspace with nothing but code shows none. */
export function evidenceSections(answers: ShownAnswers, outline: RootOutline): Row[] {
  return [
    ...(outline.consumers > 0 ? [consumerSection(answers, outline)] : []),
    ...(outline.outside > 0 ? [outsideSection(answers, outline)] : []),
    ...outline.sources.map((source, index) => sourceRow(`${outline.root} source ${index}`, source)),
  ];
}

function consumerSection(answers: ShownAnswers, { root, consumers, basis }: RootOutline): Row {
  const id = `${root} consumers`;
  return {
    id,
    label: 'Recorded consumers',
    description: count(consumers, 'consumer'),
    tooltip: `What read a table and wrote none. ${basis}`,
    iconPath: new vscode.ThemeIcon('history'),
    collapsibleState: Collapsed,
    children: () =>
      branchRows(
        id,
        (run) => answers.request('lineageLens/outline/consumers', { root, run }),
        (consumer) => consumerRow(root, consumer),
      ),
  };
}

function consumerRow(root: string, consumer: ConsumerChoice): Row {
  const { name, kind, tables, lastSeen } = consumer;
  const description = lastSeen && `last seen ${dayOf(lastSeen)}`;
  const tooltip = [name, `read ${listOf(tables, 6)}`, description].filter(Boolean).join('\n');
  return { ...nodeRow(root, consumer, ICONS[kind]), description, tooltip };
}

function outsideSection(answers: ShownAnswers, { root, outside }: RootOutline): Row {
  const id = `${root} outside`;
  return {
    id,
    label: 'Outside systems',
    description: count(outside, 'object'),
    iconPath: new vscode.ThemeIcon('globe'),
    collapsibleState: Collapsed,
    children: () =>
      branchRows(
        id,
        (run) => answers.request('lineageLens/outline/outside', { root, run }),
        (object) => nodeRow(root, object, 'globe'),
      ),
  };
}

function sourceRow(id: string, { label, at, mode, complete, warnings }: RootOutline['sources'][number]): Row {
  const description = `synced ${dayOf(at)}${mode === 'export' ? ' from exports' : ''}${complete ? '' : ', in part'}`;
  const row = {
    id,
    label,
    description,
    tooltip: `${label}, ${description}`,
    iconPath: new vscode.ThemeIcon('database'),
  };
  if (warnings.length === 0) return row;
  const iconPath = new vscode.ThemeIcon('warning');
  return {
    ...row,
    collapsibleState: Expanded,
    children: () => warnings.map((warning) => ({ label: warning, tooltip: warning, iconPath })),
  };
}
