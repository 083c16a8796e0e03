import type { Command, Connection, ServerCapabilities } from 'vscode-languageserver';
import type { EditorCommands } from '../protocol/commands';
import type { Requests } from '../protocol/messages';
import type { ClientFeatures } from './client-features';
import type { Projects } from './projects';

export interface ServerContext {
  readonly connection: Connection;
  readonly client: ClientFeatures;
  readonly projects: Projects;
}

/** Registers its handlers, and returns the capabilities that they add. */
export type Feature = (context: ServerContext) => ServerCapabilities;

export function answer<Method extends keyof Requests>(
  connection: Connection,
  method: Method,
  handler: (params: Requests[Method]['params']) => Requests[Method]['result'],
): void {
  connection.onRequest<unknown, never>(method, handler);
}

export function editorCommand<Name extends keyof EditorCommands>(
  title: string,
  command: Name,
  argument: EditorCommands[Name],
): Command {
  return { title, command, arguments: [argument] };
}
