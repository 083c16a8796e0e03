import { CodeActionKind, CreateFile, type CodeAction, type WorkspaceEdit } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { addExpectation, CONFIG_FILE, readContent } from '../../host';
import type { FilePosition } from '../../model/location';
import { UserError } from '../../model/user-error';
import type { RuleDraft } from '../../protocol/commands';
import { editorCommand, type ServerContext } from '../context';
import { entryKind } from '../disk-changes';
import type { ProjectFile } from '../projects';
import { canonicalUri } from '../uris';

const PLACEHOLDER_RULE = 'TODO: state the rule';

export async function recordRuleActions(
  context: ServerContext,
  { project, path }: ProjectFile,
  position: FilePosition,
): Promise<CodeAction[]> {
  const present = context.projects.isFolder(project) ? project.service.presentSources(path, position) : undefined;
  if (!present) return [];
  const draft: RuleDraft = { configUri: project.uriOf(CONFIG_FILE), ...present };
  const title = draft.existing
    ? `Update the business rule of ${draft.column} to its present sources`
    : `Record the sources of ${draft.column} as a business rule`;
  const kind = CodeActionKind.Refactor;
  if (context.client.editorCommands) {
    return [
      {
        title: draft.existing ? title : `${title}…`,
        kind,
        command: editorCommand(title, 'lineageLens.recordRule', draft),
      },
    ];
  }
  const edit = await placeholderEdit(context, URI.parse(project.root).fsPath, draft);
  return edit ? [{ title, kind, edit }] : [];
}

/** Undefined if the configuration cannot take a rule, which its own diagnostic explains. */
async function placeholderEdit(
  { client, documents }: ServerContext,
  directory: string,
  { configUri: uri, column, sources }: RuleDraft,
): Promise<WorkspaceEdit | undefined> {
  const buffer = documents.all().find((document) => canonicalUri(document.uri) === uri);
  const exists = entryKind(directory, CONFIG_FILE) !== 'missing';
  const text = buffer?.getText() ?? (exists ? readContent(directory, CONFIG_FILE) : undefined);
  if (typeof text === 'object' || (text === undefined && !client.fileCreation)) return undefined;

  const newText = await addExpectation(text, { column, rule: PLACEHOLDER_RULE, sources }).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    return undefined;
  });
  if (newText === undefined) return undefined;
  const old = TextDocument.create(uri, 'yaml', 0, text ?? '');
  const edits = [{ range: { start: old.positionAt(0), end: old.positionAt(old.getText().length) }, newText }];
  if (text !== undefined) return { changes: { [uri]: edits } };
  return { documentChanges: [CreateFile.create(uri), { textDocument: { uri, version: null }, edits }] };
}
