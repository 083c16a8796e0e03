import { execSync } from 'node:child_process';
import { join } from 'node:path';
import { CodeServer } from '../harness/code-server';
import { standInForDatabricks } from '../harness/databricks';
import { findCodeServer } from '../harness/programs';
import { Sandbox } from '../harness/sandbox';
import { runSuites, type Part, type Suite } from '../harness/suite';
import { dialect } from './dialect';
import { editing } from './editing';
import { evidence } from './evidence';
import { firstVisit } from './first-visit';
import { impact } from './impact';
import { panel } from './panel';
import { sideBar } from './side-bar';
import { sources } from './sources';
import { Workbench } from './workbench';

const SUITES = [editing, panel, impact, sources, sideBar, dialect];

/** Installs the packaged extension in code-server, and uses it with the mouse and the keyboard. */
export const runBrowserPart: Part = async (filter, report) => {
  const program = findCodeServer();
  if (!program) {
    console.log('  Skipped: this part needs code-server. Put it on PATH, or set CODE_SERVER_PREFIX.');
    return;
  }
  await Sandbox.during(async (sandbox) => {
    const vsix = join(sandbox.root, 'extension.vsix');
    execSync(`npm run --silent package -- --out "${vsix}"`, { stdio: 'pipe' });
    const databricks = await standInForDatabricks(sandbox);
    const server = new CodeServer(program, sandbox, databricks.variables);
    server.install(vsix);

    const visit = async (suites: readonly Suite<Workbench>[], trusted: boolean): Promise<void> => {
      if (!suites.flatMap(Object.keys).some((name) => name.includes(filter))) return;
      await server.during(
        async (page, url) => {
          const workbench = await Workbench.open(page, url, sandbox.warehouse);
          for await (const result of runSuites(suites, workbench, filter)) {
            report(result);
            if (result.failure !== undefined) await workbench.screenshot(`failed-${result.name.replace(/\W+/g, '-')}`);
            await workbench.tidy();
          }
        },
        { trusted },
      );
    };
    try {
      await visit([...SUITES, evidence(databricks)], true);
      await visit([firstVisit], false);
    } finally {
      await databricks.close();
    }
  });
};
