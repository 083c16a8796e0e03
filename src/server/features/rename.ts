import {
  AnnotatedTextEdit,
  type ServerCapabilities,
  type TextDocumentEdit,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { ServerContext } from '../context';
import type { ProjectFile, Projects } from '../projects';
import { orRefusal } from '../refusal';

type EditsByUri = ReadonlyMap<string, TextEdit[]>;

/** Editors clamp a position to the document. */
const END_OF_FILE = { line: 1_000_000_000, character: 0 };

export function provideRename({ connection, client, projects }: ServerContext): ServerCapabilities {
  connection.onPrepareRename(({ textDocument, position }) =>
    orRefusal(() => {
      const { project, path } = fileToRenameIn(projects, textDocument.uri);
      return project.service.prepareRename(path, position);
    }),
  );
  connection.onRenameRequest(({ textDocument, position, newName }) =>
    orRefusal((): WorkspaceEdit => {
      const { project, path } = fileToRenameIn(projects, textDocument.uri);
      const edits = new Map<string, TextEdit[]>();
      for (const { file, range, newText } of project.service.rename(path, position, newName)) {
        const uri = project.uriOf(file);
        if (!edits.has(uri)) edits.set(uri, []);
        edits.get(uri)?.push({ range, newText });
      }
      const onlyHere = [...edits.keys()].every((uri) => uri === project.uriOf(path));
      if (!client.changeAnnotations || onlyHere) return { changes: Object.fromEntries(edits) };
      return withPreview(edits, `Rename to ${newName} in ${count(edits.size, 'file')}`, client.editorCommands);
    }),
  );
  return { renameProvider: client.prepareRename ? { prepareProvider: true } : true };
}

function fileToRenameIn(projects: Projects, uri: string): ProjectFile {
  const file = projects.fileAt(uri);
  if (!file) throw new UserError('Lineage Lens does not analyse this file.');
  return { project: projects.indexed(file.project.root), path: file.path };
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
