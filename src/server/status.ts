import type { RootStatus, Status } from '../protocol/messages';
import { isCode } from '../service';
import type { Projects } from './projects';

export function statusOf(projects: Projects): Status {
  const reporting = projects.reporting();
  if (reporting.some((project) => project.indexing)) return { indexing: true };

  let files = 0;
  let gaps = 0;
  const roots: RootStatus[] = [];
  for (const project of reporting) {
    const { name, service } = project;
    const coverage = service.coverage();
    const shared = projects.hasNested(project) ? service.paths() : [];
    files += coverage.files - shared.filter((path) => isCode(path) && !projects.answersFor(project, path)).length;
    gaps += projects.gapsOf(project).length;
    roots.push({ name, ...coverage });
  }
  return { indexing: false, files, gaps, roots };
}
