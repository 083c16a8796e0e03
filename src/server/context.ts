import type { CancellationToken, Command, Connection, ServerCapabilities, TextDocuments } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import type { EditorCommands } from '../protocol/commands';
import type { Requests } from '../protocol/messages';
import { unlessCancelled } from './cancellation';
import { orRefusal } from './refusal';
import type { ClientFeatures } from './client-features';
import type { Projects } from './projects';

export interface ServerContext {
  readonly connection: Connection;
  readonly client: ClientFeatures;
  readonly documents: TextDocuments<TextDocument>;
  readonly projects: Projects;
}

/** Registers its handlers, and returns the capabilities that they add. */
export type Feature = (context: ServerContext) => ServerCapabilities;

export function answer<Method extends keyof Requests>(
  connection: Connection,
  method: Method,
  handler: (
    params: Requests[Method]['params'],
    token: CancellationToken,
  ) => Requests[Method]['result'] | Promise<Requests[Method]['result']>,
): void {
  connection.onRequest<unknown, never>(method, (params: Requests[Method]['params'], token: CancellationToken) =>
    unlessCancelled(
      token,
      orRefusal(() => handler(params, token)),
    ),
  );
}

export function editorCommand<Name extends keyof EditorCommands>(
  title: string,
  command: Name,
  argument: EditorCommands[Name],
): Command {
  return { title, command, arguments: [argument] };
}
