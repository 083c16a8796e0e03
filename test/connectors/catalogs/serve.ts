// A catalog's stand-in, with syncs against it in this process and through the built command.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { connectorFor } from '../../../src/connectors/catalogs/sync-catalog';
import { runSync } from '../../../src/connectors/core/run';
import { entityKey, type EvidenceSet } from '../../../src/model/evidence';
import { LineageService } from '../../../src/service';
import { CLI } from '../../cli/run';
import { folderWith } from '../../host/temporary-folder';
import { type Answer, type Call, standIn } from '../stand-in';
import { Estate, type StandIn } from './estate';

export const CODE = 'SELECT total FROM dwh.gold.fact;\n';

export async function served(catalog: StandIn, { https = false } = {}) {
  const estate = new Estate();
  const faults: { answer?: (call: Call) => Answer | undefined } = {};
  const { origin, calls, certificate } = await standIn(
    (call) =>
      faults.answer?.(call) ?? (catalog.isSignedIn(call) ? catalog.answer(estate, call) : { status: 401, json: {} }),
    { https },
  );
  const platforms = new Map(Object.entries(catalog.datastores).map(([platform, name]) => [name, platform]));
  let previous: EvidenceSet | undefined;

  /** Each goes on from what the one before it stored. */
  async function sync({
    code = CODE,
    catalogs = [] as string[],
    limit = undefined,
    env = {},
    signal = undefined,
  } = {}) {
    const service = new LineageService({ datastores: { [catalog.datastores.databricks]: 'workspace' } });
    service.setFile('a.sql', code);
    const [{ set }] = await runSync(connectorFor(catalog.vendor, limit), {
      options: { days: 90, catalogs },
      env: { ...catalog.env(origin), ...env },
      signal: signal ?? new AbortController().signal,
      now: '2026-03-01T00:00:00.000Z',
      progress: () => undefined,
      workspace: (noted) => service.forSync(catalogs, noted),
      open: async () => ({ previous, save: async (saved) => void (previous = saved), close: async () => undefined }),
    });
    const spell = (end, column?: string) => {
      if (end.kind === 'entity') return `${end.type} ${set.names[entityKey(end)]}`;
      if (end.kind !== 'table') return end.path ?? `${end.system}:${end.name}`;
      return `${platforms.get(end.datastore) ?? end.datastore}:${[...end.parts, column].filter(Boolean).join('.')}`;
    };
    const edges = set.edges.map((edge) => `${spell(edge.from, edge.fromColumn)} > ${spell(edge.to, edge.toColumn)}`);
    return { set, edges: edges.sort(), complete: set.lastSync.complete, warnings: set.lastSync.warnings.join('\n') };
  }

  /** With no variables but these, and so with no PATH. */
  async function command(root: string, env: Record<string, string>) {
    const child = spawn(process.execPath, [CLI, 'sync', catalog.vendor.source], {
      cwd: root,
      env: { HOME: folderWith({}), NODE_EXTRA_CA_CERTS: certificate, ...env },
    });
    const [[status], stdout, stderr] = await Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
    return { status, stdout, stderr };
  }

  return { estate, faults, origin, calls, sync, command };
}
