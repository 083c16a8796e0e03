import type { EditorCommands, LinkCommand } from '../../protocol/commands';
import type { HoverLinks } from '../../service';
import { documentRange, type Project } from '../project';

export function commandLinks(project: Project): HoverLinks {
  return {
    place: (location) => commandUri('lineageLens.openPlace', documentRange(project, location)),
    graph: (focus) => commandUri('lineageLens.openGraph', { root: project.root, focus }),
  };
}

export function fileLinks(project: Project): HoverLinks {
  return {
    place: ({ file, range }) => `${escapeParentheses(project.uriOf(file))}#L${range.start.line + 1}`,
    graph: () => undefined,
  };
}

function commandUri<Name extends LinkCommand>(command: Name, argument: EditorCommands[Name]): string {
  // VS Code decodes the query twice, which would corrupt a URI or a name that holds a percent sign.
  const json = JSON.stringify([argument]).replaceAll('%', '\\u0025');
  return `command:${command}?${escapeParentheses(encodeURIComponent(json))}`;
}

/** A bare one would end the Markdown link. */
function escapeParentheses(target: string): string {
  return target.replaceAll('(', '%28').replaceAll(')', '%29');
}
