import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { createProtocolConnection, type PublishDiagnosticsParams } from 'vscode-languageserver/node';
import { folderWith } from '../host/temporary-folder';
import { CLI, runJson, SHOP } from './run';

test('lsp --stdio reports what check reports, and ends when it is told to', async () => {
  const root = folderWith({ ...SHOP, 'lineage-lens.yml': 'rules: { gold-literal: error }' });
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio']);
  onTestFinished(() => void server.kill());
  const connection = createProtocolConnection(server.stdout, server.stdin);
  const published = new Promise<PublishDiagnosticsParams>((resolve) =>
    connection.onNotification('textDocument/publishDiagnostics', (params: PublishDiagnosticsParams) => {
      if (params.diagnostics.length > 0) resolve(params);
    }),
  );
  connection.listen();

  const workspaceFolders = [{ uri: pathToFileURL(root).href, name: 'shop' }];
  await connection.sendRequest('initialize', { processId: null, rootUri: null, capabilities: {}, workspaceFolders });
  await connection.sendNotification('initialized', {});
  const uri = pathToFileURL(join(root, 'gold.sql')).href;
  await connection.sendNotification('textDocument/didOpen', {
    textDocument: { uri, languageId: 'sql', version: 1, text: SHOP['gold.sql'] },
  });

  const [{ message }] = runJson(root, 'check').findings;
  expect(await published).toMatchObject({ uri, diagnostics: [{ code: 'gold-literal', severity: 1, message }] });

  await connection.sendRequest('shutdown');
  await connection.sendNotification('exit');
  expect(await once(server, 'exit')).toEqual([0, null]);
});
