import type { ServerCapabilities } from 'vscode-languageserver';
import { matchTables } from '../../protocol/panel';
import { untilIndexed } from '../cancellation';
import { answer, type ServerContext } from '../context';
import { positionIn } from '../in-document';
import { documentRange, withCaveat } from '../project';

export function provideGraph({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/tables', async (_params, token) => {
    await untilIndexed(projects, token);
    return projects
      .reporting()
      .flatMap(({ service, root, name }) =>
        service.tableChoices().map((table) => ({ ...table, root, rootName: name })),
      );
  });
  answer(connection, 'lineageLens/focusAt', ({ uri, position }) => {
    const file = projects.documentAt(uri);
    const focus = file?.project.service.focusAt(file.path, positionIn(file, position));
    return file && focus ? { root: file.project.root, focus } : null;
  });
  answer(connection, 'lineageLens/searchTables', async ({ root, text }, token) => {
    await untilIndexed(projects, token);
    const service = projects.withRoot(root)?.service;
    const consumers = service?.evidenceOutline().consumers.map(({ name, focus }) => ({ name, focus, layer: null }));
    return matchTables([...(service?.tableChoices() ?? []), ...(consumers ?? [])], text);
  });
  answer(connection, 'lineageLens/impactFocus', async ({ root }) => {
    await projects.withRoot(root)?.catchUp();
    return projects.indexed(root).service.impactFocus() ?? null;
  });
  answer(connection, 'lineageLens/graphView', async ({ root, focus, scope }, token) => {
    await untilIndexed(projects, token);
    const project = projects.withRoot(root);
    if (scope?.impact) await project?.catchUp();
    const view = project?.service.graphView(focus, scope);
    return project && view ? withCaveat(project, view) : null;
  });
  answer(connection, 'lineageLens/locate', ({ root, location }) => {
    const project = projects.withRoot(root);
    return project ? documentRange(project, location) : null;
  });
  return {};
}
