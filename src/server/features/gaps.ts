import type { ServerCapabilities } from 'vscode-languageserver';
import { placeLabel } from '../../model/location';
import { untilIndexed } from '../cancellation';
import { answer, type ServerContext } from '../context';
import { placeChoice } from '../project';

export function provideGaps({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/gaps', async (_params, token) => {
    await untilIndexed(projects, token);
    return projects.reporting().flatMap((project) =>
      projects.gapsOf(project).map(({ kind, message, location }) =>
        placeChoice(project, {
          label: message,
          detail: `${kind} · ${project.name} · ${placeLabel(location)}`,
          location,
        }),
      ),
    );
  });
  return {};
}
