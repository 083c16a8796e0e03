import type { ServerCapabilities } from 'vscode-languageserver';
import { placeLabel } from '../../model/location';
import { answer, type ServerContext } from '../context';
import { placeChoice } from '../project';

export function provideDeadEnds({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/deadEnds', ({ root }) => {
    const project = projects.indexed(root);
    const { items, basis } = project.service.deadEnds();
    const places = items.map(({ message, layer, location }) =>
      placeChoice(project, {
        label: message,
        detail: [layer, placeLabel(location)].filter(Boolean).join(' · '),
        location,
      }),
    );
    return { heading: `Dead ends in ${project.name}`, places, basis };
  });
  return {};
}
