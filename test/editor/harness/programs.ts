import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findCodeServer(): string | undefined {
  const prefix = process.env.CODE_SERVER_PREFIX;
  if (!prefix) return findOnPath(['code-server']);
  const program = join(prefix, 'bin', 'code-server');
  if (!existsSync(program)) throw new Error(`CODE_SERVER_PREFIX is set, but there is no ${program}.`);
  return program;
}

export function findChromium(): string {
  const program = findOnPath(['chromium', 'chromium-browser', 'google-chrome']);
  if (!program) throw new Error('There is no chromium on PATH. Install it to test in code-server.');
  return program;
}

function findOnPath(names: readonly string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}
