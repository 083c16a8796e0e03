import { groupBy } from '../../model/collections';
import { edgeKey, evidencePath } from '../../model/evidence';
import { printable } from '../../model/printable';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import { loadEvidence } from '../../host';
import { openWorkspace, rootOf } from '../open-workspace';
import type { WorkspaceOptions } from '../options';
import { writeLines } from '../output/write';

export async function forget(from: string, to: string, options: WorkspaceOptions): Promise<void> {
  const root = rootOf(options);
  // The edge may be in that file too.
  const [damaged] = (await loadEvidence(root)).unreadable;
  if (damaged) throw new UserError(`${damaged.path}: ${damaged.message}`);

  const { edge, stored, remains } = (await openWorkspace(options)).forgetting(from, to);
  const { openSet } = await import('../../host/evidence/write');
  const lines: string[] = [];
  for (const [source, some] of groupBy(stored, (one) => one.source)) {
    const keys = new Set(some.map(({ key }) => key));
    const held = await openSet(root, source);
    try {
      if (!held.previous) continue;
      const edges = held.previous.edges.filter((one) => !keys.has(edgeKey(one)));
      await held.save({ ...held.previous, edges });
      const removed = count(held.previous.edges.length - edges.length, 'edge');
      lines.push(`Forgot ${edge}: removed ${removed} from ${evidencePath(source)}.`);
    } finally {
      await held.close();
    }
  }
  await writeLines(
    process.stdout,
    [...lines, ...remains, 'A sync that sees it again will bring it back.'].map(printable),
  );
}
