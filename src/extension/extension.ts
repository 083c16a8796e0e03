import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { GraphPanel } from './graph-panel';
import { LineageClient } from './lineage-client';
import { openPlace } from './places';
import { StatusItem } from './status-item';

let client: LineageClient | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const server = (client = new LineageClient(context.asAbsolutePath('dist/server.js')));
  const statusItem = new StatusItem();
  const panel = new GraphPanel(context.extensionUri, {
    view: async (root, focus) => (await server.request('lineageLens/graphView', { root, focus })) ?? undefined,
    reveal: async (root, location) => {
      const target = await server.request('lineageLens/locate', { root, location });
      if (target) await openPlace(target);
    },
  });

  context.subscriptions.push(
    statusItem,
    panel,
    ...registerCommands(server, panel),
    server.onAnalysisChanged((status) => {
      statusItem.show(status);
      // Half an index would redraw the graph with tables missing.
      if (!status.indexing) void panel.refresh();
    }),
    server.onStopped(() => statusItem.showStopped()),
  );
  await server.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}
