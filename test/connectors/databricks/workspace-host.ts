// A loopback HTTPS server in the place of a Databricks workspace, and the built command run against it.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer, text } from 'node:stream/consumers';
import { CLI } from '../../cli/run';

export type Handler = (request: IncomingMessage, body: Buffer, response: ServerResponse) => unknown;
export type WorkspaceHost = Awaited<ReturnType<typeof startHost>>;

/** The driver speaks only HTTPS. `env` is all that a command needs to trust the host, with a home of its own. */
export async function startHost(handle: Handler) {
  const home = mkdtempSync(join(tmpdir(), 'lineage-lens-home-'));
  const [key, certificate] = [join(home, 'key.pem'), join(home, 'certificate.pem')];
  const options = 'req -x509 -nodes -days 1 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=workspace';
  const files = ['-addext', 'subjectAltName=IP:127.0.0.1,DNS:localhost', '-keyout', key, '-out', certificate];
  execFileSync('openssl', [...options.split(' '), ...files], { stdio: 'pipe' });
  const cert = readFileSync(certificate);
  const server = createServer({ key: readFileSync(key), cert }, async (request, response) =>
    handle(request, await buffer(request), response),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return {
    port,
    cert,
    home,
    origin: `https://127.0.0.1:${port}`,
    env: { HOME: home, NODE_EXTRA_CA_CERTS: certificate },
    close() {
      server.close().closeAllConnections();
      rmSync(home, { recursive: true, force: true });
    },
  };
}

/** Runs `sync databricks` with no variables but these. */
export function startSync(root: string, env: Record<string, string | undefined>, ...args: string[]) {
  const child = spawn(process.execPath, [CLI, 'sync', 'databricks', ...args], { cwd: root, env });
  const ended = Promise.all([once(child, 'exit'), text(child.stdout), text(child.stderr)]);
  return { child, result: ended.then(([[status], stdout, stderr]) => ({ status, stdout, stderr })) };
}

export function sendJson(response: ServerResponse, body: unknown, status = 200) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}
