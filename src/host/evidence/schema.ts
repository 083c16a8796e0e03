import * as z from 'zod';
import { EDGE_BASES, EVIDENCE_VERSION, type EvidenceSet } from '../../model/evidence';

const time = z.iso.datetime();
const day = z.iso.date();
const texts = z.record(z.string(), z.string());
const table = z.object({
  kind: z.literal('table'),
  parts: z.array(z.string()).min(1),
  datastore: z.string().optional(),
});
const path = z.object({ kind: z.literal('path'), path: z.string() });
const outside = z.object({ kind: z.literal('outside'), system: z.string(), name: z.string() });
const entity = z.object({ kind: z.literal('entity'), type: z.string(), id: z.string() });

const evidenceSet: z.ZodType<EvidenceSet> = z.object({
  version: z.literal(EVIDENCE_VERSION),
  source: z.string(),
  label: z.string(),
  origin: z.enum(['collected', 'catalog']),
  lastSync: z.object({
    at: time,
    mode: z.enum(['live', 'export']),
    complete: z.boolean(),
    warnings: z.array(z.string()),
  }),
  windows: z.array(z.object({ from: day, to: day })),
  state: texts,
  names: texts,
  datastores: z.array(z.string()).optional(),
  home: z.string().optional(),
  tables: z.array(
    z.object({
      table,
      columns: z.array(z.object({ name: z.string(), type: z.string().optional() })).optional(),
      recreatedAt: time.optional(),
      lastUntypedWrite: time.optional(),
      version: z.string().optional(),
    }),
  ),
  edges: z.array(
    z.object({
      from: z.discriminatedUnion('kind', [table, path, outside]),
      to: z.discriminatedUnion('kind', [table, path, outside, entity]),
      fromColumn: z.string().optional(),
      toColumn: z.string().optional(),
      basis: z.enum(EDGE_BASES),
      via: z.string().optional(),
      version: z.string().optional(),
      runs: z
        .object({ count: z.number(), firstSeen: time, lastSeen: time, lastDays: z.record(day, z.number()) })
        .optional(),
      by: z.array(entity).optional(),
    }),
  ),
});

/** The set, or where the value first departs from the format. */
export function validateSet(value: unknown): EvidenceSet | string {
  const { data, error } = evidenceSet.safeParse(value);
  return data ?? error.issues[0]?.path.join('.') ?? '';
}
