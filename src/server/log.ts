import type { Connection } from 'vscode-languageserver';

/** For work that answers no request, where a throw would otherwise end the process. */
export function logFailure(connection: Connection, task: string, error: unknown): void {
  const cause = error instanceof Error ? (error.stack ?? error.message) : String(error);
  connection.console.error(`Could not ${task}: ${cause}`);
}
