import { spawn } from 'node:child_process';
import { dirname } from 'node:path';
import { UserError } from '../../model/user-error';
import { causeOf } from '../io-error';

const ENVIRONMENT = {
  GIT_OPTIONAL_LOCKS: '0',
  GIT_LITERAL_PATHSPECS: '1',
  GIT_GLOB_PATHSPECS: '0',
  GIT_ICASE_PATHSPECS: '0',
  // A partial clone would fetch what it lacks, through a command that the repository's configuration may name.
  GIT_NO_LAZY_FETCH: '1',
  GIT_ALLOW_PROTOCOL: '',
  LC_ALL: 'C',
};

export interface GitResult {
  readonly succeeded: boolean;
  readonly output: Buffer;
  /** Git's own words for a failure, on one line and with no full stop. */
  readonly complaint: string;
}

/** Runs git in one folder, so that it writes nothing and starts none of the repository's own commands. */
export class Git {
  constructor(
    readonly folder: string,
    private readonly environment: NodeJS.ProcessEnv,
  ) {}

  /** Rejects only if git cannot be started. It stops git once there are `enough` bytes of output. */
  attempt(args: readonly string[], input = '', enough = Infinity): Promise<GitResult> {
    return new Promise((resolve, reject) => {
      const child = spawn('git', ['-C', this.folder, '-c', 'core.fsmonitor=', ...args], {
        // Windows looks for a program in the current folder first, so that must not be the workspace.
        cwd: dirname(process.execPath),
        env: { ...this.environment, ...ENVIRONMENT },
        windowsHide: true,
      });
      const output: Buffer[] = [];
      const errors: Buffer[] = [];
      let length = 0;
      child.stdout.on('data', (chunk: Buffer) => {
        output.push(chunk);
        length += chunk.length;
        if (length >= enough) child.stdout.destroy();
      });
      child.stderr.on('data', (chunk: Buffer) => errors.push(chunk));
      child.on('error', (error) => {
        reject(new UserError(`Could not start git: ${causeOf(error)}. Install it, or put it on PATH.`));
      });
      child.on('close', (status) => {
        const complaint = complaintIn(Buffer.concat(errors).toString());
        resolve({ succeeded: status === 0 || length >= enough, output: Buffer.concat(output), complaint });
      });
      // If git ends before it has read everything, its status says why.
      child.stdin.on('error', () => undefined).end(input);
    });
  }

  /** The answer of a command that fails when there is none. */
  async lookUp(...args: string[]): Promise<string | undefined> {
    const { succeeded, output } = await this.attempt(args);
    return succeeded ? output.toString().replace(/\n$/, '') : undefined;
  }

  /** The output of a command that was given `-z`. */
  async records(...args: string[]): Promise<string[]> {
    const { succeeded, output, complaint } = await this.attempt(args);
    if (!succeeded) throw new UserError(`Git failed: ${complaint}. See that "git status" works in ${this.folder}.`);
    return output.toString().split('\0').slice(0, -1);
  }
}

function complaintIn(errors: string): string {
  const line = /^(?:fatal|error): (.*)/m.exec(errors)?.[1] ?? errors.trim().split('\n', 1).join('');
  return line.replace(/\.$/, '') || 'it gave no reason';
}
