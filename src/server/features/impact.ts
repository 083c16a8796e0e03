import type { ServerCapabilities } from 'vscode-languageserver';
import type { ImpactReport } from '../../model/impact-report';
import type { ImpactTarget } from '../../protocol/commands';
import { impactMarkdown } from '../../service';
import { answer, type ServerContext } from '../context';
import { positionIn } from '../in-document';
import { withCaveat } from '../project';
import type { Projects } from '../projects';
import { impactView } from './impact-view';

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
  answer(connection, 'lineageLens/impact', async (params) =>
    impactView(await reportOn(projects, params), params.scale),
  );
  answer(connection, 'lineageLens/impactMarkdown', async (target) => impactMarkdown(await reportOn(projects, target)));
  return {};
}

async function reportOn(projects: Projects, { root, drop }: ImpactTarget): Promise<ImpactReport> {
  await projects.withRoot(root)?.catchUp();
  const project = projects.indexed(root);
  const { service } = project;
  return withCaveat(project, drop === undefined ? service.impact() : service.impactOfDropping(drop));
}
