import { spawn } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { LSPErrorCodes, type Message, StreamMessageReader } from 'vscode-languageserver/node';
import { CLI, eventually } from './editor';

function framed(message: object): string {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message });
  return `Content-Length: ${body.length}\r\n\r\n${body}`;
}

it('drops a request that is cancelled while it is queued, and answers the next', async () => {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio']);
  onTestFinished(() => void server.kill());
  const replies: Message[] = [];
  new StreamMessageReader(server.stdout).listen((reply) => replies.push(reply));

  // A hover never looks at its token, so it would be answered if it were started.
  const params = { textDocument: { uri: 'untitled:a.sql' }, position: { line: 0, character: 0 } };
  const messages = [
    { id: 0, method: 'initialize', params: { processId: null, rootUri: null, capabilities: {} } },
    { id: 1, method: 'textDocument/hover', params },
    { id: 2, method: 'textDocument/hover', params },
    { method: '$/cancelRequest', params: { id: 1 } },
  ];
  // In one write, so that the server reads them all before it starts any.
  server.stdin.write(messages.map(framed).join(''));

  await eventually(() => replies).toContainEqual({ jsonrpc: '2.0', id: 2, result: null });
  expect(replies.filter((reply) => 'id' in reply && reply.id === 1)).toMatchObject([
    { error: { code: LSPErrorCodes.RequestCancelled } },
  ]);
});
