import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { dirname } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import * as vscode from 'vscode';
import { withoutLinks } from '../literal-text';

export interface Invocation {
  /** Heads the progress notification. */
  readonly title: string;
  readonly folder: vscode.Uri;
  readonly command: string;
  /** Each as `--name=value`. Other users of the machine can read these, so a secret goes in `env`. */
  readonly flags?: readonly string[];
  readonly operands: readonly string[];
  readonly env?: NodeJS.ProcessEnv;
}

interface Outcome {
  /** Never decoded on its way to a file, since an export may be very large. */
  readonly output: Buffer;
  readonly warnings: readonly string[];
  /** What the command sent as data, if anything. */
  readonly message?: unknown;
}

/** How long a cancelled sync has to cancel its statements on the server. */
const GRACE_MS = 20_000;

/** Runs the bundled command line in a process of its own, so that no driver ever loads in the editor. */
export class CommandLine implements vscode.Disposable {
  readonly log = vscode.window.createOutputChannel('Lineage Lens: Evidence');
  private readonly running = new Set<() => void>();

  constructor(private readonly module: string) {}

  /** Undefined if the user cancelled it in time. Rejects with the command's own words if it failed. */
  async run(invocation: Invocation): Promise<Outcome | undefined> {
    const options = { title: withoutLinks(invocation.title), location: vscode.ProgressLocation.Notification };
    return vscode.window.withProgress({ ...options, cancellable: true }, (progress, cancellation) =>
      this.execute(invocation, (message) => progress.report({ message: withoutLinks(message) }), cancellation),
    );
  }

  /** Shows the output's last `lines` and its first warning, with a way to the rest. */
  async report(
    { output, warnings }: Pick<Outcome, 'warnings'> & { output: Buffer | string },
    lines = Infinity,
  ): Promise<void> {
    const [warning, ...others] = warnings;
    const summary = output.toString().trim().split('\n').slice(-lines).join(' ');
    const more = others.length > 0 ? ` The log has ${others.length} more.` : '';
    const choice = await (warning === undefined
      ? vscode.window.showInformationMessage(withoutLinks(summary), 'Show Log')
      : vscode.window.showWarningMessage(withoutLinks(`${summary} ${warning}${more}`), 'Show Log'));
    if (choice) this.log.show();
  }

  dispose(): void {
    for (const cancel of this.running) cancel();
    this.log.dispose();
  }

  private async execute(
    { title, folder, command, flags = [], operands, env = process.env }: Invocation,
    progress: (message: string) => void,
    cancellation: vscode.CancellationToken,
  ): Promise<Outcome | undefined> {
    const child = fork(this.module, [command, `--root=${folder.fsPath}`, ...flags, '--', ...operands], {
      // Not in the workspace, where Windows would look for the programs that it starts.
      cwd: dirname(this.module),
      env: { ...env, ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      stdio: ['ignore', 'pipe', 'pipe', 'ipc'],
    });
    const cancel = (): void => stop(child, command === 'sync');
    this.running.add(cancel);
    const listener = cancellation.onCancellationRequested(cancel);

    this.log.appendLine(`${new Date().toLocaleString()}  ${title}`);
    const told = { warning: [] as string[], error: [] as string[] };
    createInterface(child.stderr as Readable).on('line', (line) => {
      this.log.appendLine(line);
      const [, kind, message = line] = /^(warning|error): (.*)$/.exec(line) ?? [];
      if (kind === 'warning' || kind === 'error') told[kind].push(message);
      else progress(message);
    });
    let message: unknown;
    child.on('message', (sent) => (message = sent));
    try {
      const [output] = await Promise.all([bytesOf(child.stdout as Readable), once(child, 'close')]);
      if (command !== 'evidence' && command !== 'graph') this.log.appendLine(output.toString());
      if (child.exitCode === 0) return { output, warnings: told.warning, message };
      if (cancellation.isCancellationRequested) return undefined;
      throw new Error(told.error.at(-1) ?? `${title} stopped without a reason. See Output: ${this.log.name}.`);
    } finally {
      this.running.delete(cancel);
      listener.dispose();
    }
  }
}

async function bytesOf(stream: Readable): Promise<Buffer> {
  return Buffer.concat((await stream.toArray()) as Buffer[]);
}

/** Windows has no signal that a process can answer, so one that has something to wind up is sent a message. */
function stop(child: ChildProcess, windsUp: boolean): void {
  if (windsUp) child.send('cancel', () => undefined);
  const timer = setTimeout(() => child.kill('SIGKILL'), windsUp ? GRACE_MS : 0);
  child.once('exit', () => clearTimeout(timer));
}
