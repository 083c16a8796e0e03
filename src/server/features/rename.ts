import {
  AnnotatedTextEdit,
  type ServerCapabilities,
  type TextDocumentEdit,
  type TextDocumentPositionParams,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { getOrAdd } from '../../model/collections';
import { isSqlFile } from '../../model/sql-endings';
import { count } from '../../model/text';
import type { ServerContext } from '../context';
import { positionIn, rangeIn } from '../in-document';
import { documentEdit } from '../project';
import type { ProjectFile, Projects } from '../projects';
import { orRefusal } from '../refusal';
import { fileLinks } from './hover-links';

type EditsByUri = ReadonlyMap<string, TextEdit[]>;

/** Editors clamp a position to the document. */
const END_OF_FILE = { line: 1_000_000_000, character: 0 };

export function provideRename({ connection, client, projects }: ServerContext): ServerCapabilities {
  connection.onPrepareRename((params) =>
    orRefusal(() => {
      const file = fileToRenameIn(projects, params);
      if (!file) return null;
      const subject = file.project.service.prepareRename(file.path, positionIn(file, params.position));
      const range = rangeIn(file, subject);
      return range ? { range, placeholder: subject.placeholder } : null;
    }),
  );
  connection.onRenameRequest((params) =>
    orRefusal((): WorkspaceEdit | null => {
      const file = fileToRenameIn(projects, params);
      if (!file) return null;
      const { project, path } = file;
      const { position, newName } = params;
      const found = project.service.rename(path, positionIn(file, position), newName);
      const edits = new Map<string, TextEdit[]>();
      for (const { uri, range, newText } of found.map((edit) => documentEdit(project, edit)))
        getOrAdd(edits, uri, () => []).push({ range, newText });
      const files = new Set(found.map((edit) => edit.file));
      const onlyHere = [...files].every((edited) => edited === path);
      if (!client.changeAnnotations || onlyHere) return { changes: Object.fromEntries(edits) };
      return withPreview(edits, `Rename to ${newName} in ${count(files.size, 'file')}`, client.editorCommands);
    }),
  );
  return { renameProvider: client.prepareRename ? { prepareProvider: true } : true };
}

/** Undefined outside SQL, where even a refusal would keep the language's own tools from renaming. */
function fileToRenameIn(
  projects: Projects,
  { textDocument, position }: TextDocumentPositionParams,
): ProjectFile | undefined {
  const file = projects.documentAt(textDocument.uri);
  if (!file) return undefined;
  const { project, path } = file;
  const isOurs = isSqlFile(path) || project.service.hover(path, positionIn(file, position), fileLinks(project));
  return isOurs ? { ...file, project: projects.indexed(project.root) } : undefined;
}

/**
 * VS Code opens its preview only for an edit that needs confirmation, and leaves each such edit unticked, so that Apply
 * would do nothing, or half a rename. There, an empty edit asks for the preview, and the real ones arrive ticked.
 */
function withPreview(edits: EditsByUri, label: string, isVsCode: boolean): WorkspaceEdit {
  const documentChanges: TextDocumentEdit[] = [...edits].map(([uri, inFile]) => ({
    textDocument: { uri, version: null },
    edits: inFile.map(({ range, newText }) => AnnotatedTextEdit.replace(range, newText, 'rename')),
  }));
  if (!isVsCode) return { documentChanges, changeAnnotations: { rename: { label, needsConfirmation: true } } };
  documentChanges.at(-1)?.edits.push(AnnotatedTextEdit.insert(END_OF_FILE, '', 'preview'));
  return {
    documentChanges,
    changeAnnotations: {
      rename: { label },
      preview: {
        label: 'Review, then choose Apply',
        description: 'this entry changes nothing',
        needsConfirmation: true,
      },
    },
  };
}
