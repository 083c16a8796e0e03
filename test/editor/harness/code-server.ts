import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { delimiter, dirname } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { findChromium } from './programs';
import type { Sandbox } from './sandbox';
import { eventually, PATIENCE_MS } from './suite';

const SERVER_FLAGS = [
  ...['--bind-addr', '127.0.0.1:0', '--auth', 'none'],
  ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
];

const OFFLINE_BROWSER_FLAGS = [
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
];

/** VS Code in a browser, on loopback, with the sandbox's profile. */
export class CodeServer {
  private readonly environment: NodeJS.ProcessEnv;

  constructor(
    private readonly program: string,
    private readonly sandbox: Sandbox,
    variables: Readonly<Record<string, string>> = {},
  ) {
    this.environment = {
      ...process.env,
      ...variables,
      // The launcher takes the first node that it finds, and its extension host fails under an older one.
      PATH: [dirname(program), process.env.PATH].join(delimiter),
      EXTENSIONS_GALLERY: '{}',
      XDG_CONFIG_HOME: sandbox.root,
      XDG_DATA_HOME: sandbox.root,
    };
  }

  install(vsix: string): void {
    const args = [...this.sandbox.profileArguments, '--install-extension', vsix];
    execFileSync(this.program, args, { env: this.environment, stdio: 'pipe' });
  }

  /** Runs the server and a browser for as long as `work` lasts. The page is still blank. */
  async during(work: (page: Page, url: URL) => Promise<void>, { trusted = true } = {}): Promise<void> {
    const flags = trusted ? [...SERVER_FLAGS, '--disable-workspace-trust'] : SERVER_FLAGS;
    const server = spawn(this.program, [...this.sandbox.profileArguments, ...flags], {
      env: this.environment,
      detached: true,
    });
    await once(server, 'spawn');
    const exit = once(server, 'exit');
    // The whole process group, for the extension host and the language server too.
    const stop = (): void => {
      if (server.pid !== undefined && server.exitCode === null) process.kill(-server.pid, 'SIGKILL');
    };
    process.once('exit', stop);
    let log = '';
    for (const stream of [server.stdout, server.stderr]) stream.on('data', (chunk: Buffer) => (log += String(chunk)));

    try {
      await withPage(async (page) => work(page, await eventually(() => addressIn(log))));
    } finally {
      process.off('exit', stop);
      stop();
      await exit;
    }
  }
}

function addressIn(log: string): URL {
  const address = /listening on (http:\S+)\s/.exec(log)?.[1];
  if (!address) throw new Error(`code-server did not start:\n${log}`);
  return new URL(address);
}

async function withPage(work: (page: Page) => Promise<void>): Promise<void> {
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE_BROWSER_FLAGS });
  try {
    const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
    page.setDefaultTimeout(PATIENCE_MS);
    await work(page);
  } finally {
    await browser.close();
  }
}
