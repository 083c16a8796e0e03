import type { ServerCapabilities } from 'vscode-languageserver';
import { groupBy } from '../../model/collections';
import { LAYERS } from '../../model/layer';
import { compareText } from '../../model/text';
import type { RootOutline, TableLiterals } from '../../protocol/messages';
import type { TableChoice } from '../../service';
import { answer, type ServerContext } from '../context';
import type { Project } from '../project';
import type { Projects } from '../projects';

export function provideOutline({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/outline', () =>
    projects
      .reporting()
      .map((project) => outlineOf(projects, project))
      .filter(({ layers, outside, gaps }) => layers.length + outside + gaps > 0)
      .sort(byName),
  );
  answer(connection, 'lineageLens/outline/tables', ({ root, layer }) =>
    (projects.withRoot(root)?.service.tableChoices() ?? [])
      .filter((table) => !table.isOutside && table.layer === layer)
      .sort(byName),
  );
  answer(connection, 'lineageLens/outline/outside', ({ root }) =>
    (projects.withRoot(root)?.service.tableChoices() ?? []).filter(({ isOutside }) => isOutside).sort(byName),
  );
  answer(connection, 'lineageLens/outline/consumers', ({ root }) =>
    (projects.withRoot(root)?.service.evidenceOutline().consumers ?? []).toSorted(byName),
  );
  answer(connection, 'lineageLens/outline/literals', ({ root }) => {
    const project = projects.withRoot(root);
    return project ? literalsOf(projects, project) : [];
  });
  answer(connection, 'lineageLens/outline/gaps', ({ root }) => {
    const project = projects.withRoot(root);
    return project ? projects.gapsOf(project) : [];
  });
  return {};
}

function outlineOf(projects: Projects, project: Project): RootOutline {
  const { root, name, service, caveat } = project;
  const byLayer = groupBy(service.tableChoices(), ({ layer, isOutside }) => (isOutside ? 'outside' : layer));
  const { sources, consumers } = service.evidenceOutline();
  return {
    root,
    name,
    layers: [...LAYERS, null]
      .map((layer) => ({ layer, tables: byLayer.get(layer)?.length ?? 0 }))
      .filter(({ tables }) => tables > 0),
    consumers: consumers.length,
    outside: byLayer.get('outside')?.length ?? 0,
    sources,
    gaps: projects.gapsOf(project).length,
    basis: [service.basis(), caveat].filter(Boolean).join(' '),
  };
}

function literalsOf(projects: Projects, project: Project): TableLiterals[] {
  const { service } = project;
  const own = service.literals({ all: false }).filter(({ location }) => projects.answersFor(project, location.file));
  const byTable = groupBy(own, ({ table }) => table);
  return service
    .tableChoices()
    .flatMap((table) => {
      const literals = byTable.get(table.name);
      return literals ? [{ ...table, literals }] : [];
    })
    .sort(byName);
}

function byName(a: Pick<TableChoice, 'name'>, b: Pick<TableChoice, 'name'>): number {
  return compareText(a.name.toLowerCase(), b.name.toLowerCase());
}
