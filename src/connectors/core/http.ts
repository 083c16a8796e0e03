// Calls to one service's JSON API, for every connector.
import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import pRetry from 'p-retry';
import { Agent, type Dispatcher, fetch, type Headers, ProxyAgent } from 'undici';
import type { ZodType } from 'zod';
import { count } from '../../model/text';
import { type Environment, isPrivateChannel, proxyFor } from './http-address';
import { connectionError, cureForStatus, HttpError, parsedJson, secretsIn, wordsOf } from './http-error';

type Fields = Readonly<Record<string, string>>;

export interface HttpService {
  /** As it reads in a sentence: `Databricks`. */
  readonly name: string;
  /** Its origin, and any path that all its routes begin with. No call leaves that origin. */
  readonly address: string;
  readonly env: Environment;
  readonly signal: AbortSignal;
  /** The headers that sign a call in. They are asked for at each attempt, so that a token can be renewed. */
  readonly credentials?: () => Promise<Fields>;
  /** Those that are no secret. */
  readonly headers?: Fields;
  /** By status, where the service has a better cure than the general one. */
  readonly cures?: Readonly<Record<number, string>>;
  readonly limits?: Partial<HttpLimits>;
}

export interface HttpLimits {
  /** For one attempt, up to the last byte of its reply. */
  readonly timeoutMs: number;
  readonly retries: number;
  /** The first pause. Each further one is twice as long. */
  readonly backOffMs: number;
  /** A service that asks for a longer wait is given up on. */
  readonly maxWaitMs: number;
  readonly maxReplyBytes: number;
}

const LIMITS: HttpLimits = {
  timeoutMs: 60_000,
  retries: 5,
  backOffMs: 250,
  maxWaitMs: 120_000,
  maxReplyBytes: 256 * 1024 * 1024,
};
const MAX_REDIRECTS = 5;
const PASSING_STATUSES = new Set([408, 429, 500, 502, 503, 504]);

export interface HttpRequest {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** From the service's address on, or a whole address that the service gave. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly json?: unknown;
  readonly form?: Fields;
  /** Whether a POST or PATCH may be sent twice. If not, it is sent again only after a 429. */
  readonly isRepeatable?: boolean;
  /** Those in the body, to keep them out of errors. */
  readonly secrets?: readonly string[];
  readonly cures?: HttpService['cures'];
}

export interface HttpReply<Body> {
  readonly url: URL;
  readonly status: number;
  readonly headers: Headers;
  readonly body: Body;
}

/** Every call rejects with an HttpError, with what `credentials` threw, or with the signal's reason. */
export class HttpClient {
  readonly name: string;
  private readonly base: URL;
  private readonly limits: HttpLimits;
  private readonly dispatcher: Dispatcher;

  constructor(private readonly service: HttpService) {
    const { name, address, env, limits } = service;
    if (!URL.canParse(address)) throw new HttpError(`The address of ${name} is not valid. Write it as https://host.`);
    this.name = name;
    this.base = new URL(address);
    if (!isPrivateChannel(this.base))
      throw new HttpError(`Credentials for ${name} are sent only over https. Write it as https://${this.base.host}.`);
    this.limits = { ...LIMITS, ...limits };
    const proxy = proxyFor(this.base, env);
    this.dispatcher = proxy ? new ProxyAgent(proxy.href) : new Agent();
  }

  async json<Body>(request: HttpRequest, shape: ZodType<Body>): Promise<Body> {
    return (await this.reply(request, shape)).body;
  }

  async reply<Body>(request: HttpRequest, shape: ZodType<Body>): Promise<HttpReply<Body>> {
    // A signal of its own, since Node warns when many calls at once listen to the same one.
    const signal = AbortSignal.any([this.service.signal]);
    const { method = 'GET', isRepeatable = method !== 'POST' && method !== 'PATCH' } = request;
    const url = this.urlOf(request);
    const reply = await pRetry(() => this.attempt(url, request), {
      signal,
      retries: this.limits.retries,
      minTimeout: this.limits.backOffMs,
      randomize: true,
      shouldRetry: async ({ error }) => {
        if (!(error instanceof HttpError)) return false;
        const { isPassing, status, retryAfterMs = 0 } = error.failure;
        if (!isPassing || !(isRepeatable || status === 429) || retryAfterMs > this.limits.maxWaitMs) return false;
        await sleep(retryAfterMs, undefined, { signal }).catch(() => undefined);
        return true;
      },
    });
    return { ...reply, body: this.checked(reply.body, shape, callOf(url, request)) };
  }

  private urlOf({ path, query = {} }: HttpRequest): URL {
    const isWhole = URL.canParse(path);
    const url = new URL(isWhole ? path : this.base.origin + this.base.pathname.replace(/\/$/, '') + path);
    for (const [key, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(key, String(value));
    return url;
  }

  private async attempt(first: URL, request: HttpRequest): Promise<HttpReply<string>> {
    const credentials = (await this.service.credentials?.()) ?? {};
    let url = first;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      if (url.origin !== this.base.origin) {
        const cure = 'Credentials are not sent there. If that is the right host, name it in your settings.';
        throw new HttpError(`${this.name} at ${this.base.host} pointed to ${url.origin}. ${cure}`);
      }
      const reply = await this.exchange(url, request, credentials);
      if (reply.status < 300) return reply;
      const next = redirectOf(reply, request);
      if (!next) throw this.refusal(reply, request, credentials);
      url = next;
    }
    throw new HttpError(`${this.name} keeps redirecting ${callOf(first, request)}. Check the host.`);
  }

  private async exchange(url: URL, request: HttpRequest, credentials: Fields): Promise<HttpReply<string>> {
    const { method, json, form } = request;
    const { signal, headers } = this.service;
    const timeout = new AbortController();
    const timer = setTimeout(() => {
      timeout.abort();
    }, this.limits.timeoutMs);
    try {
      const response = await fetch(url, {
        method,
        headers: {
          accept: 'application/json',
          'user-agent': 'lineage-lens',
          ...(json === undefined ? {} : { 'content-type': 'application/json' }),
          ...headers,
          ...credentials,
        },
        body: form ? new URLSearchParams(form) : JSON.stringify(json),
        redirect: 'manual',
        signal: AbortSignal.any([signal, timeout.signal]),
        dispatcher: this.dispatcher,
      });
      const body = response.body ? await this.textOf(response.body, callOf(url, request)) : '';
      return { url, status: response.status, headers: response.headers, body };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof HttpError) throw error;
      if (!timeout.signal.aborted) throw connectionError(this.name, url.host, error);
      const late = `did not answer ${callOf(url, request)} within ${count(this.limits.timeoutMs / 1000, 'second')}`;
      throw new HttpError(`${this.name} ${late}. Check your network, and try again later.`, { isPassing: true });
    } finally {
      clearTimeout(timer);
    }
  }

  private async textOf(body: AsyncIterable<Uint8Array>, call: string): Promise<string> {
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of body) {
      size += chunk.length;
      if (size > this.limits.maxReplyBytes) {
        const limit = count(this.limits.maxReplyBytes, 'byte');
        throw new HttpError(`${this.name} answered ${call} with more than ${limit}. Ask for less at a time.`);
      }
      chunks.push(chunk);
    }
    return new TextDecoder().decode(Buffer.concat(chunks));
  }

  private refusal(reply: HttpReply<string>, request: HttpRequest, credentials: Fields): HttpError {
    const { url, status, headers, body } = reply;
    const { code, said } = wordsOf(body, secretsIn([...Object.values(credentials), ...(request.secrets ?? [])]));
    const retryAfterMs = waitOf(headers.get('retry-after') ?? '');
    const cure =
      retryAfterMs > this.limits.maxWaitMs
        ? `It asks for a wait of ${count(Math.ceil(retryAfterMs / 60_000), 'minute')}: try again then.`
        : (request.cures?.[status] ?? this.service.cures?.[status] ?? cureForStatus(status));
    const answer = `${status} ${code ?? STATUS_CODES[status] ?? ''}`.trim();
    return new HttpError(`${this.name} answered ${callOf(url, request)} with ${answer}. ${cure}`, {
      status,
      code,
      said,
      retryAfterMs,
      isPassing: PASSING_STATUSES.has(status),
    });
  }

  private checked<Body>(text: string, shape: ZodType<Body>, call: string): Body {
    const value = parsedJson(text);
    const result = shape.safeParse(value);
    if (result.success && (value !== undefined || text === '')) return result.data;
    if (value === undefined) {
      const cure = 'Check the host, and that no sign-in page or proxy stands in the way.';
      throw new HttpError(`${this.name} answered ${call} with something other than JSON. ${cure}`);
    }
    const place = result.error?.issues[0]?.path.join('.') ?? '';
    const cure = 'Its API may have changed: update Lineage Lens, or report this.';
    throw new HttpError(`${this.name} answered ${call} with an unexpected ${place ? `"${place}"` : 'reply'}. ${cure}`);
  }
}

function callOf({ pathname }: URL, { method = 'GET' }: HttpRequest): string {
  return `${method} ${pathname}`;
}

/** Only 307 and 308 promise that a call other than GET means the same at the new address. */
function redirectOf({ url, status, headers }: HttpReply<string>, request: HttpRequest): URL | undefined {
  const location = headers.get('location');
  const statuses = (request.method ?? 'GET') === 'GET' ? [301, 302, 303, 307, 308] : [307, 308];
  const isFollowed = location !== null && statuses.includes(status) && URL.canParse(location, url.href);
  return isFollowed ? new URL(location, url) : undefined;
}

/** Retry-After is a number of seconds, or a date. */
function waitOf(header: string): number {
  const wait = /^\d+(\.\d+)?$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : 0;
}
