// Runs queries through BigQuery's REST API, within a cap on the bytes that one sync may be billed for.
import { randomUUID } from 'node:crypto';
import pRetry from 'p-retry';
import { z } from 'zod';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { Sync } from '../core/connector';
import { pause } from '../core/history-reading';
import { HttpClient, type HttpRequest, type HttpService } from '../core/http';
import { HttpError } from '../core/http-error';
import { allOf, byToken } from '../core/http-pages';
import type { Row } from '../core/information-schema';
import type { Account } from './credentials';

const CAP = 'LINEAGE_LENS_BIGQUERY_MAX_BYTES';
const DEFAULT_CAP = 20 * 2 ** 30;
const LEAST_BILLED = 10 * 2 ** 20;
const PAGE_ROWS = 5000;
const WAIT_MS = 10_000;
const JOB_MS = 1_800_000;
const CANCEL_MS = 5000;

const RESULT = z.object({
  jobReference: z.object({ jobId: z.string() }),
  jobComplete: z.boolean(),
  schema: z.object({ fields: z.array(z.object({ name: z.string() })) }).optional(),
  rows: z.array(z.object({ f: z.array(z.object({ v: z.string().nullish() })) })).default([]),
  totalRows: z.string().optional(),
  totalBytesBilled: z.string().optional(),
  totalBytesProcessed: z.string().optional(),
  pageToken: z.string().nullish(),
});
type Result = z.infer<typeof RESULT>;

const DATASETS = z.object({
  datasets: z
    .array(z.object({ datasetReference: z.object({ datasetId: z.string() }), location: z.string() }))
    .default([]),
  nextPageToken: z.string().nullish(),
});

export interface Query {
  readonly sql: string;
  readonly location: string;
  readonly values?: Readonly<Record<string, string>>;
  /** What to do if BigQuery refuses it. */
  readonly cure: string;
}

export class BigQueryApi {
  private readonly service: HttpService;
  private readonly client: HttpClient;
  private readonly root: string;
  private readonly cap: number;
  private billed = 0;

  constructor({ project, credentials }: Account, { env, signal }: Pick<Sync, 'env' | 'signal'>) {
    const address = env.CLOUDSDK_API_ENDPOINT_OVERRIDES_BIGQUERY || 'https://bigquery.googleapis.com/bigquery/v2';
    this.service = { name: 'BigQuery', address, env, signal, credentials };
    this.client = new HttpClient(this.service);
    this.root = `/projects/${encodeURIComponent(project)}`;
    this.cap = Number(env[CAP] || DEFAULT_CAP);
    if (!Number.isSafeInteger(this.cap) || this.cap < LEAST_BILLED)
      throw new UserError(`${CAP} must be a whole number of bytes, and at least ${LEAST_BILLED}.`);
  }

  async datasets(project: string): Promise<{ readonly name: string; readonly location: string }[]> {
    const path = `/projects/${encodeURIComponent(project)}/datasets`;
    const cure = 'Check that the project exists, and ask for roles/bigquery.metadataViewer on it.';
    const pages = byToken(this.client, async (pageToken) => {
      const request = { path, query: { maxResults: 1000, pageToken }, cures: { 400: cure, 403: cure, 404: cure } };
      const { datasets, nextPageToken } = await this.call(request, DATASETS);
      return { items: datasets, next: nextPageToken };
    });
    return (await allOf(pages)).map(({ datasetReference, location }) => ({
      name: datasetReference.datasetId,
      location,
    }));
  }

  /** Holds one page of the result at a time. */
  async each(query: Query, use: (row: Row) => void): Promise<void> {
    const first = await this.run(query);
    const names = first.schema?.fields.map(({ name }) => name) ?? [];
    const rows = byToken(this.client, async (pageToken) => {
      const page = pageToken === undefined ? first : await this.resultOf(first, query, pageToken);
      return { items: page.rows, next: page.pageToken };
    });
    let read = 0;
    for await (const { f } of rows) {
      use(Object.fromEntries(names.map((name, place) => [name, f[place]?.v ?? undefined])));
      read++;
    }
    if (String(read) !== first.totalRows) throw new HttpError('BigQuery gave only part of a result. Sync again.');
  }

  private async run(query: Query): Promise<Result> {
    const left = this.cap - this.billed;
    if (left < LEAST_BILLED) throw this.overCap('');
    const json = {
      query: query.sql,
      location: query.location,
      useLegacySql: false,
      parameterMode: 'NAMED',
      queryParameters: Object.entries(query.values ?? {}).map(([name, value]) => ({
        name,
        parameterType: { type: 'STRING' },
        parameterValue: { value },
      })),
      maximumBytesBilled: String(left),
      maxResults: PAGE_ROWS,
      // Short, since a job can be cancelled only once its id is known.
      timeoutMs: 1000,
      jobTimeoutMs: String(JOB_MS),
      labels: { client: 'lineage-lens' },
      requestId: randomUUID(),
    };
    let result: Result | undefined;
    try {
      const path = `${this.root}/queries`;
      result = await this.call({ method: 'POST', path, json, isRepeatable: true, cures: curesOf(query) }, RESULT);
      for (let look = 0; !result.jobComplete; look++) {
        await pause(look, this.service.signal);
        result = await this.resultOf(result, query);
      }
    } catch (error) {
      if (result) await this.cancel(result, query);
      const said = error instanceof HttpError ? (error.failure.said ?? '') : '';
      throw /bytes billed/i.test(said) ? this.overCap(said) : error;
    }
    this.billed += Math.max(LEAST_BILLED, Number(result.totalBytesBilled ?? result.totalBytesProcessed ?? 0));
    return result;
  }

  private resultOf({ jobReference: { jobId } }: Result, query: Query, pageToken?: string): Promise<Result> {
    const path = `${this.root}/queries/${encodeURIComponent(jobId)}`;
    const fields = { location: query.location, maxResults: PAGE_ROWS, timeoutMs: WAIT_MS, pageToken };
    return this.call({ path, query: fields, cures: curesOf(query) }, RESULT);
  }

  /** BigQuery throttles with a 403. */
  private call<Body>(request: HttpRequest, shape: z.ZodType<Body>): Promise<Body> {
    const isThrottled = (error: unknown): boolean =>
      error instanceof HttpError && error.failure.status === 403 && /rate limit/i.test(error.failure.said ?? '');
    return pRetry(() => this.client.json(request, shape), {
      signal: this.service.signal,
      retries: 5,
      minTimeout: 500,
      shouldRetry: ({ error }) => isThrottled(error),
    }).catch((error: unknown) => {
      throw isThrottled(error) ? new HttpError('BigQuery is limiting the rate of calls. Try again later.') : error;
    });
  }

  private async cancel({ jobReference: { jobId } }: Result, { location }: Query): Promise<void> {
    const client = new HttpClient({ ...this.service, signal: AbortSignal.timeout(CANCEL_MS) });
    const path = `${this.root}/jobs/${encodeURIComponent(jobId)}/cancel`;
    await client.json({ method: 'POST', path, query: { location }, json: {} }, z.unknown()).catch(() => undefined);
  }

  private overCap(said: string): HttpError {
    const needed = /(\d+) or higher/.exec(said)?.[1];
    const least = needed === undefined ? 'more' : `${this.billed + Number(needed)} or more`;
    return new HttpError(
      `It would take this sync over its cap of ${count(this.cap, 'byte')} billed. Set ${CAP} to ${least}, or use fewer --days.`,
    );
  }
}

function curesOf({ cure }: Query): HttpRequest['cures'] {
  return { 403: `${cure} Running a query also needs roles/bigquery.jobUser on GOOGLE_CLOUD_PROJECT.`, 404: cure };
}
