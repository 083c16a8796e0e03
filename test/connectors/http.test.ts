import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { HttpClient, type HttpService } from '../../src/connectors/core/http';
import { isPrivateChannel, proxyFor } from '../../src/connectors/core/http-address';
import type { HttpError } from '../../src/connectors/core/http-error';
import { allOf, byHeader, byOffset, byToken } from '../../src/connectors/core/http-pages';
import { type Handler, inTurn, pageOf, standIn, THROTTLED } from './stand-in';

const SECRET = 's3cr3t/value';
const ok = z.object({ ok: z.boolean() });
const OK = { json: { ok: true } };

function clientAt(address: string, service: Partial<HttpService> = {}) {
  return new HttpClient({
    name: 'Acme',
    address,
    env: {},
    signal: new AbortController().signal,
    credentials: () => Promise.resolve({ authorization: `Bearer ${SECRET}` }),
    ...service,
    limits: { backOffMs: 1, retries: 2, ...service.limits },
  });
}

async function served(handler: Handler, service?: Partial<HttpService>) {
  const server = await standIn(handler);
  const client = clientAt(server.origin, service);
  const get = () => client.json({ path: '/x', query: { key: 'a&b', unset: undefined } }, ok);
  return { ...server, client, get };
}

describe('a call', () => {
  test('is signed in, encoded, and under the path of its address', async () => {
    const { origin, calls } = await standIn(inTurn(OK));
    const client = clientAt(`${origin}/base/`);
    await client.json({ method: 'POST', path: '/x', query: { key: 'a&b', unset: undefined }, json: { n: 1 } }, ok);
    await client.json({ method: 'POST', path: '/x', form: { scope: 'a b' } }, ok);
    expect(calls).toMatchObject([
      { path: '/base/x', body: { n: 1 }, headers: { authorization: `Bearer ${SECRET}` } },
      { body: 'scope=a+b' },
    ]);
    expect(calls[0]?.query).toEqual({ key: 'a&b' });
  });

  test('is tried again after throttling, an outage and a cut connection, with fresh credentials', async () => {
    let issued = 0;
    const { get, calls } = await served(inTurn(THROTTLED, { status: 503 }, { raw: (reply) => reply.destroy() }, OK), {
      limits: { retries: 3 },
      credentials: () => Promise.resolve({ token: `t${++issued}` }),
    });
    expect(await get()).toEqual({ ok: true });
    expect(calls.map(({ headers }) => headers.token)).toEqual(['t1', 't2', 't3', 't4']);
  });

  test('gives up after its retries', async () => {
    const { get, calls } = await served(inTurn(THROTTLED));
    await expect(get()).rejects.toThrow('Acme answered GET /x with 429 Too Many Requests. It is limiting the rate');
    expect(calls).toHaveLength(3);
  });

  test('waits for Retry-After, and can be cancelled meanwhile', async () => {
    const signal = AbortSignal.timeout(1000);
    const { get, calls } = await served(inTurn({ status: 429, headers: { 'retry-after': '100' } }, OK), { signal });
    await expect(get()).rejects.toMatchObject({ name: 'TimeoutError' });
    expect(calls.length).toBeLessThan(2);
  });

  test.each(['3600', new Date(Date.now() + 3_600_000).toUTCString()])('does not wait until %#', async (wait) => {
    const { get } = await served(inTurn({ status: 503, headers: { 'retry-after': wait } }, OK));
    await expect(get()).rejects.toThrow(/It asks for a wait of (59|60) minutes/);
  });

  test('that may have made something is repeated only after a 429', async () => {
    const { client, calls } = await served(inTurn(THROTTLED, { status: 502 }, { status: 502 }, OK));
    await expect(client.json({ method: 'POST', path: '/x' }, ok)).rejects.toThrow('502');
    expect(calls).toHaveLength(2);
    expect(await client.json({ method: 'POST', path: '/x', isRepeatable: true }, ok)).toEqual({ ok: true });
  });

  test('times out on a reply that never ends', async () => {
    const { get } = await served(inTurn({ raw: (reply) => reply.write('{') }), { limits: { timeoutMs: 50 } });
    await expect(get()).rejects.toThrow('Acme did not answer GET /x within 0.05 seconds');
  });

  test('is cancelled while under way', async () => {
    const controller = new AbortController();
    const reason = new Error('Cancelled');
    const { get, calls } = await served(inTurn({ raw: () => controller.abort(reason) }), { signal: controller.signal });
    await expect(get()).rejects.toBe(reason);
    expect(calls).toHaveLength(1);
  });

  test.each([
    [{ text: '<html>Sign in</html>' }, 'something other than JSON'],
    [{ text: '' }, 'something other than JSON'],
    [{ json: { ok: SECRET } }, 'an unexpected "ok". Its API may have changed'],
    [{ text: ' '.repeat(200) }, 'more than 100 bytes'],
  ])('refuses a bad reply (%#)', async (answer, message) => {
    const { get } = await served(inTurn(answer), { limits: { maxReplyBytes: 100 } });
    await expect(get()).rejects.toThrow(message);
  });

  test('names the cure for a certificate that is not trusted', async () => {
    const { origin, calls } = await standIn(inTurn(OK), { https: true });
    await expect(clientAt(origin).json({ path: '/x' }, ok)).rejects.toThrow('NODE_EXTRA_CA_CERTS');
    expect(calls).toEqual([]);
  });
});

describe('credentials', () => {
  test.each([`Bearer ${SECRET}`, `Basic ${btoa(`jo:${SECRET}`)}`])('are in no error (%#)', async (authorization) => {
    const message = `jo@example.com sent ${authorization}, which is ${SECRET}`;
    const { get, calls } = await served(inTurn({ status: 403, json: { error_code: 'DENIED', message } }), {
      credentials: () => Promise.resolve({ authorization }),
      cures: { 403: 'Ask for BROWSE.' },
    });
    const error = (await get().catch((thrown: unknown) => thrown)) as HttpError;
    expect(error.message).toBe('Acme answered GET /x with 403 DENIED. Ask for BROWSE.');
    expect(error.failure.said).toBe('jo@example.com sent [secret], which is [secret]');
    expect(calls).toHaveLength(1);
  });

  test('that no header can hold are not quoted', async () => {
    const { get } = await served(inTurn(OK), { credentials: () => Promise.resolve({ token: `${SECRET}\nx` }) });
    await expect(get()).rejects.toSatisfy((error: Error) => !error.message.includes(SECRET) && !error.cause);
  });

  test('follow a redirect within the origin, and none out of it', async () => {
    const other = await standIn(inTurn(OK));
    const moved = (location: string) => ({ status: 302, headers: { location } });
    const { get, calls } = await served(inTurn(moved('/y'), OK, moved(`${other.origin}/y`), moved('/x')));
    expect(await get()).toEqual({ ok: true });
    expect(calls[1]).toMatchObject({ path: '/y', headers: { authorization: `Bearer ${SECRET}` } });
    await expect(get()).rejects.toThrow(`pointed to ${other.origin}. Credentials are not sent there.`);
    await expect(get()).rejects.toThrow('keeps redirecting');
    expect(other.calls).toEqual([]);
  });

  test('go over plain http only to this machine', () => {
    const allowed = ['https://a.invalid', 'http://localhost:1', 'http://127.0.0.1', 'http://[::1]'];
    const refused = ['http://a.invalid', 'http://127.0.0.1.invalid', 'http://localhost.invalid', 'ftp://localhost'];
    expect([...allowed, ...refused].filter((address) => isPrivateChannel(new URL(address)))).toEqual(allowed);
  });
});

test('NO_PROXY exempts a host, its port or its domain', () => {
  const exempts = (NO_PROXY: string) => !proxyFor(new URL('https://db.acme.invalid'), { HTTPS_PROXY: 'p:1', NO_PROXY });
  const entries = ['*', 'x, acme.invalid', '.acme.invalid', '*.acme.invalid', 'DB.acme.invalid:443'];
  expect([...entries, '', 'me.invalid', 'db.acme.invalid:1'].filter(exempts)).toEqual(entries);
});

describe('a list', () => {
  const letters = ['a', 'b', 'c', 'd', 'e'];
  const page = z.object({
    items: z.array(z.string()).default([]),
    next: z.string().optional(),
    hasMore: z.boolean().optional(),
    total: z.number().optional(),
  });
  const withTokens = async (handler: Handler) => {
    const { client } = await served(handler);
    return allOf(byToken(client, (token) => client.json({ path: '/', query: { token } }, page)));
  };
  const withOffsets = async (answer: (offset: number) => unknown) => {
    const { client } = await served(({ query }) => ({ json: answer(Number(query.offset)) }));
    return allOf(byOffset(client, 3, (offset) => client.json({ path: '/', query: { offset } }, page)));
  };

  test('goes on past empty pages', async () => {
    expect(await withTokens(({ query }) => ({ json: pageOf(letters, query.token) }))).toEqual(letters);
    expect(await withOffsets((at) => ({ items: at === 3 ? ['d'] : [], hasMore: at < 3 }))).toEqual(['d']);
  });

  test('ends with an error where it would never end', async () => {
    const circle = inTurn(...['1', '2', '1'].map((next) => ({ json: { items: ['a'], next } })));
    await expect(withTokens(circle)).rejects.toThrow('a page that it had already given');
    await expect(withOffsets(() => ({ items: ['a'] }))).rejects.toThrow('the same page twice');
    const { client } = await served(inTurn(OK));
    const empty = byToken(client, (token = '') => Promise.resolve({ items: [], next: `${token}x` }));
    await expect(allOf(empty)).rejects.toThrow('nothing but empty pages');
  });

  test.each([{}, { total: 5 }])('by offset loses nothing to short pages, with %j', async (more) => {
    expect(await withOffsets((at) => ({ items: letters.slice(at, at + 2), ...more }))).toEqual(letters);
  });

  test.each([
    ['X-Next-Page', (next: string) => `/list?at=${next}`],
    ['Link', (next: string) => `</list>; rel="first", <?at=${next}>; rel="next"`],
  ])('follows the header %s', async (header, valueOf) => {
    const { client } = await served(({ query }) => {
      const { items = [], next } = pageOf(letters, query.at);
      return { json: items, headers: next ? { [header]: valueOf(next) } : {} };
    });
    const request = { path: '/list', query: { at: 0 } };
    expect(await allOf(byHeader(client, header, request, z.array(z.string())))).toEqual(letters);
  });

  test('is not followed to another origin', async () => {
    const other = await standIn(inTurn({ json: [] }));
    const { client } = await served(inTurn({ json: [], headers: { next: other.origin } }));
    await expect(allOf(byHeader(client, 'next', { path: '/' }, z.array(z.string())))).rejects.toThrow('pointed to');
    expect(other.calls).toEqual([]);
  });
});
