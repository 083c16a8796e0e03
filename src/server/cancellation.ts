import {
  type CancellationToken,
  type ConnectionStrategy,
  LSPErrorCodes,
  Message,
  ResponseError,
} from 'vscode-languageserver';
import type { Projects } from './projects';

function cancelled(): ResponseError {
  return new ResponseError(LSPErrorCodes.RequestCancelled, 'The request was cancelled.');
}

/** A request that is cancelled while it waits its turn is never started. */
export const DROP_CANCELLED: ConnectionStrategy = {
  cancelUndispatched: (message) =>
    Message.isRequest(message) ? { jsonrpc: message.jsonrpc, id: message.id, error: cancelled().toJson() } : undefined,
};

/** Waits for something that goes on whatever becomes of this request. Fails as soon as the request is cancelled. */
export async function unlessCancelled<Result>(token: CancellationToken, work: Promise<Result>): Promise<Result> {
  const result = await new Promise<Result>((resolve, reject) => {
    const listener = token.onCancellationRequested(() => reject(cancelled()));
    work.then(resolve, reject).finally(() => listener.dispose());
  });
  if (token.isCancellationRequested) throw cancelled();
  return result;
}

/** For a list that has no room to say that it is incomplete. With a `uri`, only that document's project is waited for. */
export async function untilIndexed(projects: Projects, token: CancellationToken, uri?: string): Promise<void> {
  const isIndexing = (): boolean =>
    uri === undefined
      ? projects.folders.some(({ indexing }) => indexing)
      : projects.documentAt(uri)?.project.indexing === true;
  while (isIndexing()) await unlessCancelled(token, projects.nextChange());
}
