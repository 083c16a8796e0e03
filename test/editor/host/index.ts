import { appendFileSync } from 'node:fs';
import { runSuites } from '../harness/suite';
import { changes } from './changes';
import { closeEverything } from './editor';
import { features } from './features';
import { folders } from './folders';
import { impact } from './impact';
import { sources } from './sources';

const SUITES = [features, changes, impact, sources, folders];

/** The entry point that VS Code calls. Results go through a file, the one way that desktop and code-server share. */
export async function run(): Promise<void> {
  const { EDITOR_TEST_RESULTS: results, EDITOR_TEST_FILTER: filter = '' } = process.env;
  if (!results) throw new Error('Run this suite with `npm run test:editor`.');
  for await (const result of runSuites(SUITES, undefined, filter)) {
    appendFileSync(results, `${JSON.stringify(result)}\n`);
    await closeEverything();
  }
}
