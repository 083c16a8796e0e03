import * as vscode from 'vscode';
import { cursor } from '../cursor';
import type { LineageClient } from '../lineage-client';
import { register } from '../register';
import { CommandLine } from './command-line';
import { DatabricksAccess } from './databricks-access';
import { declareEdge } from './declare-edge';
import { showDrift } from './drift';
import { writeExhibit } from './exhibit';
import { exportGraph } from './export-graph';
import { forgetEdge } from './forget-edge';
import { publish } from './publish';
import { syncSources } from './sources';
import { sync } from './sync';

export function registerEvidenceCommands(context: vscode.ExtensionContext, server: LineageClient): vscode.Disposable {
  const commandLine = new CommandLine(context.asAbsolutePath('dist/cli.js'));
  const databricks = new DatabricksAccess(server, context.secrets);
  const commands = register({
    'lineageLens.sync': () => sync(commandLine, syncSources(databricks)),
    'lineageLens.forgetToken': () => databricks.forgetToken(),
    'lineageLens.showDrift': () => showDrift(server),
    'lineageLens.declareEdge': () => declareEdge(server),
    'lineageLens.forgetEdge': () => forgetEdge(server, commandLine),
    'lineageLens.copySystemTableQuery': () => copySystemTableQuery(server),
    'lineageLens.writeExhibit': () => writeExhibit(server, commandLine),
    'lineageLens.exportGraph': () => exportGraph(server, commandLine),
    'lineageLens.publish': () => publish(commandLine, databricks),
  });
  return vscode.Disposable.from(commandLine, commands);
}

async function copySystemTableQuery(server: LineageClient): Promise<void> {
  const at = cursor();
  const query = at && (await server.request('lineageLens/systemTableQuery', at));
  if (query) await vscode.env.clipboard.writeText(query);
  void vscode.window.showInformationMessage(
    query
      ? 'Copied the query. Run it in Databricks to see what Unity Catalog has recorded.'
      : 'Put the cursor on a stored table or on one of its columns first.',
  );
}
