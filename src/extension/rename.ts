import type * as vscode from 'vscode';
import { PrepareRenameRequest, type LanguageClient, type Middleware, type Range } from 'vscode-languageclient/node';
import { isClosedCell, loadCell } from './closed-cells';
import { reasonFor } from './failure';
import { withoutLinks } from './literal-text';

export function renameMiddleware(client: () => LanguageClient): Middleware {
  return {
    // The library turns "no answer" into a refusal, which would stop Python's own rename.
    async prepareRename(document, position, token) {
      const params = client().code2ProtocolConverter.asTextDocumentPositionParams(document, position);
      const subject = await client().sendRequest<{ range: Range; placeholder: string } | null>(
        PrepareRenameRequest.method,
        params,
        token,
      );
      return subject && { ...subject, range: client().protocol2CodeConverter.asRange(subject.range) };
    },

    async provideRenameEdits(document, position, newName, token, next) {
      try {
        const first = await next(document, position, newName, token);
        if (closedCellsIn(first).length === 0) return first;
        // Only a real cell can be edited, so ask again once their notebooks are loaded.
        await Promise.all(closedCellsIn(first).map(loadCell));
        const second = await next(document, position, newName, token);
        if (closedCellsIn(second).length > 0) throw new Error('Cannot rename: a notebook is still loading. Try again.');
        return second;
      } catch (error) {
        // A refusal quotes the workspace's names, and VS Code shows it in a notification.
        throw new Error(withoutLinks(reasonFor(error)), { cause: error });
      }
    },
  };
}

function closedCellsIn(edit: vscode.WorkspaceEdit | null | undefined): vscode.Uri[] {
  return (edit?.entries() ?? []).map(([uri]) => uri).filter(isClosedCell);
}
