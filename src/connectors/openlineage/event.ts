// The parts of an OpenLineage event that bear on lineage. The rest, with its SQL and its users, is never kept.
import * as z from 'zod/mini';
import { attempt } from '../../host/io-error';

const list = <Item extends z.ZodMiniType>(item: Item): z.ZodMiniOptional<z.ZodMiniNullable<z.ZodMiniArray<Item>>> =>
  z.nullish(z.array(item));
const maybeText = z.nullish(z.string());
const named = { namespace: z.string(), name: z.string().check(z.minLength(1)) };

const inputField = z.object({ ...named, field: z.string(), transformations: list(z.object({ type: maybeText })) });

const dataset = z.object({
  ...named,
  facets: z.nullish(
    z.object({
      schema: z.nullish(z.object({ fields: list(z.object({ name: z.string(), type: maybeText })) })),
      symlinks: z.nullish(z.object({ identifiers: list(z.object({ ...named, type: maybeText })) })),
      columnLineage: z.nullish(
        z.object({
          fields: z.nullish(z.record(z.string(), z.object({ inputFields: list(inputField) }))),
          dataset: list(inputField),
        }),
      ),
    }),
  ),
});

const event = z.object({
  eventType: maybeText,
  eventTime: maybeText,
  producer: maybeText,
  run: z.nullish(z.object({ runId: z.string() })),
  job: z.nullish(z.object(named)),
  inputs: list(dataset),
  outputs: list(dataset),
  dataset: z.nullish(dataset),
});

export type Event = z.infer<typeof event>;
export type EventDataset = z.infer<typeof dataset>;
export type InputField = z.infer<typeof inputField>;
export type Named = Pick<EventDataset, 'namespace' | 'name'>;

/** The event, or what is wrong with it. */
export function parseEvent(text: string | undefined): Event | string {
  const value = attempt((): unknown => JSON.parse(text ?? ''));
  if (value === undefined) return 'it is not whole JSON';
  const { data, error } = event.safeParse(value);
  if (!data) return `its ${error.issues[0]?.path.join('.') ?? ''} is missing or of the wrong type`;
  return data.job || data.dataset ? data : 'it has neither a job nor a dataset';
}

/** Our own export describes code: its times say nothing of runs, and its schemas are whole. */
export function isOurExport({ producer }: Event): boolean {
  return producer?.startsWith('urn:lineage-lens:') ?? false;
}
