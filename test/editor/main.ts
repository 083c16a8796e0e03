import { runBrowserPart } from './browser';
import { runHostPart } from './harness/extension-host';
import { describeError, type Part, type Result } from './harness/suite';

const PARTS: Readonly<Record<string, Part>> = { host: runHostPart, browser: runBrowserPart };

/** Returns the exit status. */
export async function main([chosen, filter = '']: string[]): Promise<number> {
  if (chosen !== undefined && !(chosen in PARTS)) {
    console.error(`There is no part "${chosen}". Choose one of: ${Object.keys(PARTS).join(', ')}.`);
    return 2;
  }
  let passed = 0;
  let failed = 0;
  const report = ({ name, failure }: Result): void => {
    if (failure === undefined) passed++;
    else failed++;
    console.log(failure === undefined ? `  ok    ${name}` : `  FAIL  ${name}\n${failure.replace(/^/gm, '        ')}`);
  };

  for (const [name, run] of Object.entries(PARTS)) {
    if (chosen !== undefined && chosen !== name) continue;
    console.log(name);
    await run(filter, report).catch((error: unknown) => report({ name, failure: describeError(error) }));
  }
  console.log(`${passed} passed, ${failed} failed`);
  return failed === 0 && passed > 0 ? 0 : 1;
}
