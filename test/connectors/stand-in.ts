// A server on this machine that stands in for a service. It closes when the test that started it ends.
import { once } from 'node:events';
import { createServer, type IncomingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export interface Call {
  method: string;
  path: string;
  query: Record<string, string>;
  headers: IncomingHttpHeaders;
  /** Parsed, if it is JSON. */
  body: unknown;
}

export interface Answer {
  status?: number;
  headers?: Record<string, string>;
  json?: unknown;
  text?: string;
  /** Takes the response over, to hang, cut or drip it. */
  raw?: (response: ServerResponse) => void;
}

/** Undefined is a 404. */
export type Handler = (call: Call) => Answer | undefined;

export async function standIn(handler: Handler) {
  const calls: Call[] = [];
  const server = createServer((request, response) => {
    void text(request).then((sent) => {
      const { method = 'GET', headers } = request;
      const url = new URL(request.url ?? '/', origin);
      const body: unknown = headers['content-type'] === 'application/json' ? JSON.parse(sent) : sent;
      const call = { method, path: url.pathname, query: Object.fromEntries(url.searchParams), headers, body };
      calls.push(call);
      const answer = handler(call) ?? { status: 404, json: { error_code: 'NOT_FOUND' } };
      if (answer.raw) answer.raw(response);
      else response.writeHead(answer.status ?? 200, answer.headers).end(answer.text ?? JSON.stringify(answer.json));
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  return { origin, calls, server };
}

/** Gives these answers one after the other, and then the last one again. */
export function inTurn(...answers: Answer[]): Handler {
  let turn = 0;
  return () => answers[Math.min(turn++, answers.length - 1)];
}

export const THROTTLED: Answer = { status: 429, headers: { 'retry-after': '0' }, json: {} };

/** One item a page, with an empty page before each, as a service that filters after paging may give. */
export function pageOf<Item>(items: readonly Item[], token: string | undefined) {
  const step = Number(token ?? 0);
  const index = Math.floor(step / 2);
  return {
    items: step % 2 === 1 ? items.slice(index, index + 1) : undefined,
    next: step + 1 < items.length * 2 ? String(step + 1) : undefined,
  };
}
