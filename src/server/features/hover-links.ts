import { commandUri } from '../../protocol/command-uri';
import type { EditorCommands, LinkCommand } from '../../protocol/commands';
import type { HoverLinks } from '../../service';
import { documentRange, type Project } from '../project';

export function commandLinks(project: Project): HoverLinks {
  return {
    place: (location) => commandLink('lineageLens.openPlace', documentRange(project, location)),
    graph: (focus) => commandLink('lineageLens.openGraph', { root: project.root, focus }),
  };
}

export function fileLinks(project: Project): HoverLinks {
  return {
    place: ({ file, range }) => `${escapeParentheses(project.uriOf(file))}#L${range.start.line + 1}`,
    graph: () => undefined,
  };
}

function commandLink<Name extends LinkCommand>(command: Name, argument: EditorCommands[Name]): string {
  return escapeParentheses(commandUri(command, argument));
}

/** A bare one would end the Markdown link. */
function escapeParentheses(target: string): string {
  return target.replaceAll('(', '%28').replaceAll(')', '%29');
}
