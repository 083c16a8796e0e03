// A server on this machine that stands in for a service.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders, type RequestListener, type ServerResponse } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';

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

/** Given a folder for its keys, it speaks https, and a child process trusts it if NODE_EXTRA_CA_CERTS names its `certificate`. */
export async function serve(handler: Handler, keyFolder?: string) {
  const calls: Call[] = [];
  const listener: RequestListener = (request, response) => {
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
  };
  const tls = keyFolder === undefined ? undefined : selfSigned(keyFolder);
  const server = tls ? createSecureServer(tls, listener) : createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `${tls ? 'https' : 'http'}://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = (): void => {
    server.closeAllConnections();
    server.close();
  };
  return { origin, calls, server, close, certificate: tls?.file };
}

function selfSigned(cwd: string) {
  const command = [
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -keyout key.pem -out cert.pem',
    '-subj /CN=stand-in -addext subjectAltName=IP:127.0.0.1',
  ];
  execFileSync('openssl', command.join(' ').split(' '), { cwd, stdio: 'pipe' });
  const file = join(cwd, 'cert.pem');
  return { key: readFileSync(join(cwd, 'key.pem')), cert: readFileSync(file), file };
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
