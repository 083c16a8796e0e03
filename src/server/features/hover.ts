import { MarkupKind, type Hover, type ServerCapabilities } from 'vscode-languageserver';
import type { ServerContext } from '../context';
import { positionIn, rangeIn } from '../in-document';
import { commandLinks, fileLinks } from './hover-links';
import { plainText } from './plain-text';

export function provideHover({ connection, client, projects }: ServerContext): ServerCapabilities {
  connection.onHover(({ textDocument, position }): Hover | null => {
    const file = projects.documentAt(textDocument.uri);
    if (!file) return null;
    const { project, path } = file;
    const hover = project.service.hover(
      path,
      positionIn(file, position),
      (client.editorCommands ? commandLinks : fileLinks)(project),
    );
    if (!hover) return null;
    // First, because the end of a long hover is out of sight.
    const markdown = project.caveat ? `_${project.caveat}_\n\n${hover.markdown}` : hover.markdown;
    return {
      range: rangeIn(file, hover),
      contents: client.markdownHover
        ? { kind: MarkupKind.Markdown, value: markdown }
        : { kind: MarkupKind.PlainText, value: plainText(markdown) },
    };
  });
  return { hoverProvider: true };
}
