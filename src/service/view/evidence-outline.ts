import { supportsOf } from '../../graph/evidence/neighbours';
import { groupBy } from '../../model/collections';
import type { CollectedEdge, EdgeEnd, EvidenceOutline } from '../../model/evidence-outline';
import type { Link } from '../../model/link';
import { describeSupport } from '../../model/support-text';
import type { TableName } from '../../model/table-name';
import { compareText } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { spellName } from '../find-name';
import { Nodes } from './nodes';
import { recordedConsumers } from './recorded';

export function evidenceOutline({ graph }: Workspace): EvidenceOutline {
  const all = new Nodes(graph);
  const consumers = [...recordedConsumers(graph).values()].map((consumer) => ({
    name: consumer.runner.name,
    kind: consumer.kind,
    focus: { node: consumer.id },
    tables: all
      .sourcesOf(consumer)
      .map(({ name }) => name.text)
      .sort(compareText),
    lastSeen: consumer.links
      .flatMap(({ support }) => support.lastSeen ?? [])
      .sort(compareText)
      .at(-1),
  }));
  return {
    sources: graph.synced.sets.map(({ label, lastSync }) => ({ label, ...lastSync })),
    consumers: consumers.filter(({ tables }) => tables.length > 0),
  };
}

export function edgeEnds(workspace: Workspace): EdgeEnd[] {
  return workspace.graph.tables().map((table) => {
    const { system, text } = table.name;
    return system === undefined
      ? spellName(workspace, { table, column: undefined })
      : { system, name: text.slice(system.length + 1) };
  });
}

/** Stale ones too. */
export function collectedEdges({ graph, dialect }: Workspace): CollectedEdge[] {
  const spell = ({ kind, system, text, parts }: TableName): string =>
    kind === 'table' && system === undefined ? parts.map((part) => dialect.quote(part)).join('.') : text;
  const collected = graph.synced.withHistory.all.filter(({ support }) => support.origin === 'collected');
  return [
    ...groupBy(collected, ({ from, to, consumer }) => JSON.stringify([from.key, to?.key, consumer?.key])).values(),
  ]
    .map((links): CollectedEdge => {
      const { from, to, consumer } = links[0] as Link;
      return {
        label: `${from.text} → ${to?.text ?? consumer?.name ?? ''}`,
        origins: supportsOf(links).map(describeSupport).join('; '),
        ends: [spell(from), to ? spell(to) : (consumer?.key ?? '')],
      };
    })
    .sort((a, b) => compareText(a.label, b.label));
}
