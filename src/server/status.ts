import type { RootStatus, Status } from '../protocol/messages';
import type { Projects } from './projects';

export function statusOf(projects: Projects): Status {
  const reporting = projects.reporting();
  if (reporting.some((project) => project.indexing)) return { indexing: true };

  let files = 0;
  let gaps = 0;
  const roots: RootStatus[] = [];
  for (const project of reporting) {
    const { name, service } = project;
    files += service.paths().filter((path) => projects.answersFor(project, path)).length;
    gaps += service.gaps().filter(({ location }) => projects.answersFor(project, location.file)).length;
    roots.push({ name, ...service.coverage() });
  }
  return { indexing: false, files, gaps, roots };
}
