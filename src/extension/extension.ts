import * as vscode from 'vscode';
import { followClosedCells } from './closed-cells';
import { registerCommands } from './commands';
import { DialectItem } from './dialect-item';
import { registerEvidenceCommands } from './evidence/commands';
import { GraphPanel } from './graph-panel';
import { ImpactPanel } from './impact-panel';
import { LineageClient } from './lineage-client';
import { SideBar } from './side-bar/side-bar';
import { foundSql, StatusItem } from './status-item';

let client: LineageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (client = new LineageClient(context.asAbsolutePath('dist/server.js')));
  const statusItem = new StatusItem();
  const panel = new GraphPanel(context.extensionUri, server);
  const sideBar = new SideBar(server, panel);
  const impact = new ImpactPanel(server);

  context.subscriptions.push(
    statusItem,
    new DialectItem(server),
    panel,
    sideBar,
    impact,
    followClosedCells(),
    registerCommands(server, panel, impact),
    registerEvidenceCommands(context, server),
    vscode.workspace.onDidGrantWorkspaceTrust(() => server.grantTrust()),
    server.onAnalysisChanged((status) => {
      statusItem.show(status);
      // Half an index would redraw the graph with tables missing.
      if (status.indexing) return;
      void vscode.commands.executeCommand('setContext', 'lineageLens.foundSql', foundSql(status));
      void Promise.all([panel.refresh(), sideBar.refresh(), impact.refresh()]);
    }),
    server.onStopped(() => statusItem.showStopped()),
  );
  await server.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
