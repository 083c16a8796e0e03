import * as vscode from 'vscode';
import { ALL_DIALECT_NAMES, DIALECT_TITLES, isTableLevel } from '../model/dialect-name';
import { editConfig } from './edit-config';
import type { LineageClient } from './lineage-client';
import { withoutIcons } from './literal-text';

export const SET_DIALECT_COMMAND = 'lineageLens.setDialect';

/** Asks for a dialect and for the files that it holds for, and writes them to the configuration. */
export async function setDialect(server: LineageClient): Promise<void> {
  const document = vscode.window.activeTextEditor?.document;
  const file = document && (await server.request('lineageLens/dialectOf', { uri: document.uri.toString() }));
  if (file?.configUri === undefined) {
    void vscode.window.showInformationMessage(
      "Open one of the workspace's SQL files first. A notebook is always Databricks'.",
    );
    return;
  }
  const dialects = ALL_DIALECT_NAMES.map((name) => ({
    name,
    label: DIALECT_TITLES[name],
    description: [name === file.name && 'current', isTableLevel(name) && 'tables only'].filter(Boolean).join(', '),
  }));
  const dialect = await vscode.window.showQuickPick(dialects, { title: 'SQL dialect' });
  const scope =
    dialect && (await vscode.window.showQuickPick(scopesOf(file.path), { title: `Use ${dialect.label} for` }));
  if (!scope) return;
  await editConfig(file.configUri, (text) =>
    server.request('lineageLens/configWithDialect', { name: dialect.name, pattern: scope.pattern, text }),
  );
}

/** The folders of a path from the innermost out, then the workspace, then the file alone. */
function scopesOf(path: string): (vscode.QuickPickItem & { readonly pattern: string | undefined })[] {
  const scope = (part: string, description: string): vscode.QuickPickItem & { readonly pattern: string } => ({
    label: withoutIcons(part),
    description,
    pattern: `/${part.replace(/[\\*?[\]]/g, '\\$&')}`,
  });
  const folders = [...path.matchAll(/\//g)].map(({ index }) => scope(path.slice(0, index + 1), 'folder'));
  const workspace = { label: 'The whole workspace', description: 'except folders that are set', pattern: undefined };
  return [...folders.reverse(), workspace, scope(path, 'this file')];
}
