import assert from 'node:assert/strict';
import { chromium } from 'playwright-core';
import { findChromium } from '../editor/harness/programs';
import { describeError } from '../editor/harness/suite';
import { columns } from './columns';
import { editor } from './editor';
import { evidence } from './evidence';
import { exploring } from './exploring';
import { type Assets, Session } from './harness/session';
import { keyboard } from './keyboard';
import { offline } from './offline';
import { paths } from './paths';
import { propertyGraphs } from './property-graphs';

const OFFLINE_FLAGS = [
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-quic'],
  '--host-resolver-rules=MAP * ~NOTFOUND',
];

/** Returns the exit status. */
export async function main(assets: Assets, filter: string): Promise<number> {
  const tests = [columns, paths, exploring, keyboard, editor, evidence, offline, propertyGraphs].flatMap((suite) =>
    Object.entries(suite),
  );
  const browser = await chromium.launch({ executablePath: findChromium(), args: OFFLINE_FLAGS });
  let [passed, failed] = [0, 0];
  try {
    const session = await Session.start(await browser.newPage(), assets);
    for (const [name, test] of tests.filter(([name]) => name.includes(filter))) {
      session.faults.length = 0;
      try {
        await test(session);
        assert.deepEqual(session.faults, []);
        passed++;
        console.log(`  ok    ${name}`);
      } catch (error) {
        failed++;
        const lines = [describeError(error), ...session.faults].join('\n');
        console.log(`  FAIL  ${name}\n${lines.replace(/^/gm, '        ')}`);
      }
    }
  } finally {
    await browser.close();
  }
  console.log(`${passed} passed, ${failed} failed`);
  return failed === 0 && passed > 0 ? 0 : 1;
}
