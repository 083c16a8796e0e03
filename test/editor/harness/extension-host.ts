import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { CodeServer } from './code-server';
import { findCodeServer } from './programs';
import { Sandbox } from './sandbox';
import { withDeadline, type Part, type Result } from './suite';

const EXTENSION = resolve('.');
const SUITE = resolve('out/editor/host.cjs');
const DEADLINE_MS = 600_000;

/** Runs test/editor/host inside the extension host: code-server's where there is one, else desktop VS Code's. */
export const runHostPart: Part = (filter, report) =>
  Sandbox.during(async (sandbox) => {
    // Two folders from the start, because VS Code restarts its extension host when a window first gains a second.
    sandbox.write('second/orders.sql', 'CREATE TABLE silver.sales_order_line (only_here INT);\n');
    const folders = [{ path: sandbox.warehouse }, { path: 'second' }];
    const workspace = sandbox.write('test.code-workspace', JSON.stringify({ folders }));
    const results = sandbox.write('results.jsonl', '');
    const variables = { EDITOR_TEST_RESULTS: results, EDITOR_TEST_FILTER: filter };

    const program = findCodeServer();
    try {
      if (program) await inCodeServer(new CodeServer(program, sandbox, variables), workspace, SUITE);
      else await onDesktop(sandbox, workspace, variables);
    } finally {
      const lines = readFileSync(results, 'utf8').split('\n').filter(Boolean);
      for (const line of lines) report(JSON.parse(line) as Result);
    }
  });

async function onDesktop(sandbox: Sandbox, workspace: string, variables: Record<string, string>): Promise<void> {
  const [, data, , extensions] = sandbox.profileArguments;
  await runTests({
    extensionDevelopmentPath: EXTENSION,
    extensionTestsPath: SUITE,
    extensionTestsEnv: variables,
    // It knows these two only in this form, and would add its own.
    launchArgs: [workspace, `--user-data-dir=${data}`, `--extensions-dir=${extensions}`],
  });
}

/** Opens a `.code-workspace` file, and calls the `run` that the bundle `suite` exports inside the extension host. */
export function inCodeServer(server: CodeServer, workspace: string, suite: string): Promise<void> {
  return server.during(async (page, url) => {
    const log: string[] = [];
    let finish: (status: number) => void;
    const exit = new Promise<number>((done) => (finish = done));
    await page.exposeFunction('codeAutomationExit', (status: number) => finish(status));
    await page.exposeFunction('codeAutomationLog', (_level: string, args: unknown[]) => log.push(args.join(' ')));

    const remote = (path: string): string => `vscode-remote://${url.host}${path}`;
    const payload = JSON.stringify([
      ['extensionDevelopmentPath', remote(EXTENSION)],
      ['extensionTestsPath', remote(suite)],
    ]);
    await page.goto(`${url.href}?workspace=${encodeURIComponent(workspace)}&payload=${encodeURIComponent(payload)}`);
    const status = await withDeadline(exit, DEADLINE_MS, 'The extension-host suite');
    if (status !== 0) throw new Error(`The extension host could not run the suite:\n${log.join('\n')}`);
  });
}
