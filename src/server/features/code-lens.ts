import type { CodeLens, Command, ServerCapabilities } from 'vscode-languageserver';
import type { Lens } from '../../service';
import { editorCommand, type ServerContext } from '../context';
import { rangeIn } from '../in-document';
import { placeChoice, type Project } from '../project';

export function provideCodeLens({ connection, client, projects }: ServerContext): ServerCapabilities {
  connection.onCodeLens(({ textDocument }): CodeLens[] => {
    const file = projects.documentAt(textDocument.uri);
    if (!file?.project.settings.codeLens) return [];
    const { project, path } = file;
    const settled = project.isSettled();
    return project.service.lenses(path).flatMap((lens) => {
      const range = rangeIn(file, lens);
      if (!range || (lens.action.kind === 'impact' && !settled)) return [];
      const command = client.editorCommands ? clickableCommand(project, lens) : labelOnly(project, lens);
      return command ? [{ range, command }] : [];
    });
  });
  return { codeLensProvider: { resolveProvider: false } };
}

function clickableCommand(project: Project, lens: Lens): Command {
  const { action } = lens;
  // VS Code draws `$(name)` in a title as an icon.
  const title = titleOf(project, lens).replaceAll('$(', '$\u200b(');
  if (action.kind === 'graph') {
    return editorCommand(title, 'lineageLens.openGraph', { root: project.root, focus: action.focus });
  }
  if (action.kind === 'impact') return editorCommand(title, 'lineageLens.openImpact', { root: project.root });
  const places = action.places.map((place) => placeChoice(project, place));
  return editorCommand(title, 'lineageLens.showPlaces', { heading: action.heading, places });
}

/** Without the extension there is no list or panel to open, but the counts still inform. */
function labelOnly(project: Project, lens: Lens): Command | undefined {
  return lens.action.kind !== 'graph' ? { title: titleOf(project, lens), command: '' } : undefined;
}

function titleOf(project: Project, { title, action }: Lens): string {
  return project.indexing && action.kind === 'places' ? `${title} so far` : title;
}
