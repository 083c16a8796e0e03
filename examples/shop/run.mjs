// `npm run example:shop`: loads the shop into PGlite, and asks the four questions, or the one that follows `--`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { PGlite } from '@electric-sql/pglite';
import { loadShop, serve } from './database.mjs';

const TOUR = [
  ['origin', 'monthly_report', 'month=2026-01', 'product=kettle'],
  ['blast-radius', 'clickstream', 'event_id=103', '--to', 'monthly_report'],
  ['audit-trail', 'clickstream', 'event_id=109'],
  ['orphans', 'clickstream'],
];

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const cwd = fileURLToPath(new URL('.', import.meta.url));
const asked = process.argv.slice(2);

const pglite = await PGlite.create();
await loadShop(pglite);
const { env, close } = await serve(pglite);
const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('PG')));

let failure = 0;
for (const question of asked.length > 0 ? [asked] : TOUR) {
  console.error(`\n$ lineage-lens trace ${question.join(' ')}\n`);
  const options = { cwd, env: { ...inherited, ...env }, stdio: 'inherit' };
  const [status] = await once(spawn(process.execPath, [cli, 'trace', ...question], options), 'exit');
  failure ||= status ?? 1;
}
await close();
process.exitCode = failure;
