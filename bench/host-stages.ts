// The half of bench/host.ts that runs inside the extension host.
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { mock } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import manifest from '../package.json';
import { eventually } from '../test/editor/harness/suite';
import { file, filesDefining, replace, run as command, select } from '../test/editor/host/editor';

const HUB = 'silver/calendar.sql';
const READERS = 1345;
const SECTIONS = 5;
const KEYSTROKES = 10;
/** VS Code does not tell when a tree or a page has been drawn, so each step is given this long. */
const SETTLE_MS = 1500;

export async function run(): Promise<void> {
  const extension = vscode.extensions.getExtension(`${manifest.publisher}.${manifest.name}`);
  assert.ok(extension && !extension.isActive, 'The extension must be present, and not yet active.');
  const createTreeView = mock.method(vscode.window, 'createTreeView');
  // VS Code's own extensions are still starting.
  await pause(3 * SETTLE_MS);

  await stage('idle', () => pause(SETTLE_MS));
  await stage('activating', async () => {
    const start = performance.now();
    await extension.activate();
    report(`activation, until the server has answered: ${(performance.now() - start).toFixed(0)} ms`);
  });
  await stage('indexing', () => eventually(async () => assert.ok((await filesDefining('calendar')).length > 0)));
  await stage('opening each section of the side bar', () => openSideBar(createTreeView.mock.calls[0]?.result));
  await stage('opening the hub', () => select(file(HUB), '*'));
  await stage('typing in the hub', typeSpaces);
  await stage(`breaking its ${READERS} readers`, async () => {
    await replace(file(HUB), '*', '* EXCEPT (m3)');
    await eventually(() => assert.ok(brokenFiles() > READERS));
  });
  await stage('opening the impact page', () => command('lineageLens.showImpact'));
  await stage('typing beside the impact page', typeSpaces);
}

async function stage(label: string, work: () => PromiseLike<unknown>): Promise<void> {
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  // It records nothing before its first tick.
  await pause(10);
  await work();
  await pause(SETTLE_MS);
  delays.disable();
  report(`${label}: longest delay ${(delays.max / 1e6).toFixed(0)} ms`);
}

function report(line: string): void {
  appendFileSync(process.env.BENCH_RESULTS ?? '', `${line}\n`);
}

/** From the last up, since a section that opens moves those below it. */
async function openSideBar(view: vscode.TreeView<unknown> | undefined): Promise<void> {
  let opened = 0;
  view?.onDidExpandElement(() => opened++);
  await command('lineageLens.tables.focus');
  await pause(SETTLE_MS);
  // Only now has it rows to take the focus.
  await command('lineageLens.tables.focus');
  await command('list.focusLast');
  for (let section = 0; section < SECTIONS; section++) {
    await command('list.expand');
    await pause(SETTLE_MS);
    await command('list.focusUp');
  }
  assert.equal(opened, SECTIONS);
}

/** Slowly, so that each keystroke is analysed and announced on its own. */
async function typeSpaces(): Promise<void> {
  for (let typed = 0; typed < KEYSTROKES; typed++) {
    await replace(file(HUB), 'SELECT', ' SELECT');
    await pause(SETTLE_MS);
  }
}

function brokenFiles(): number {
  return vscode.languages.getDiagnostics().filter(([, diagnostics]) => diagnostics.some(isBreak)).length;
}

function isBreak({ code }: vscode.Diagnostic): boolean {
  return code === 'schema-break';
}
