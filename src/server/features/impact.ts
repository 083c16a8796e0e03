import type { ServerCapabilities } from 'vscode-languageserver';
import { impactMarkdown } from '../../service';
import { answer, type ServerContext } from '../context';
import { positionIn } from '../in-document';
import { withCaveat } from '../project';

export function provideImpact({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/roots', ({ uri }) => {
    const owner = uri === undefined ? undefined : projects.documentAt(uri)?.project;
    return (owner ? [owner] : projects.reporting()).map(({ root, name }) => ({ root, name }));
  });
  answer(connection, 'lineageLens/dropTargetAt', ({ uri, position }) => {
    const file = projects.documentAt(uri);
    const drop = file?.project.service.nameAt(file.path, positionIn(file, position));
    return file && drop !== undefined ? { root: file.project.root, drop } : null;
  });
  answer(connection, 'lineageLens/impact', async ({ root, drop }) => {
    await projects.withRoot(root)?.catchUp();
    const project = projects.indexed(root);
    const { service } = project;
    const report = withCaveat(project, drop === undefined ? service.impact() : service.impactOfDropping(drop));
    return { report, markdown: impactMarkdown(report) };
  });
  return {};
}
