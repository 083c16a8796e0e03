import type { ServerCapabilities } from 'vscode-languageserver';
import { groupBy } from '../../model/collections';
import { LAYERS } from '../../model/layer';
import { compareText } from '../../model/text';
import type { Requests } from '../../protocol/messages';
import type { OutlineMethod, RootOutline } from '../../protocol/outline';
import type { TableChoice } from '../../service';
import { answer, type ServerContext } from '../context';
import type { Project } from '../project';
import type { Projects } from '../projects';
import { digested, listingOf } from './listing';
import { untilChange } from './until-change';

const SECTIONS = [...LAYERS, null, 'outside'] as const;
type Section = (typeof SECTIONS)[number];

type Answers = { [Method in OutlineMethod]: (params: Requests[Method]['params']) => Requests[Method]['result'] };

export function provideOutline({ connection, projects }: ServerContext): ServerCapabilities {
  const answers = outlineAnswers(projects);
  const ask = <Method extends OutlineMethod>(
    method: Method,
    params: Requests[Method]['params'],
  ): Requests[Method]['result'] => answers[method](params);
  for (const method of Object.keys(answers) as OutlineMethod[])
    answer(connection, method, (params) => ask(method, params));
  answer(connection, 'lineageLens/outline/holds', ({ shown }) =>
    shown.every(({ method, params, digest }) => ask(method, params).digest === digest),
  );
  return {};
}

function outlineAnswers(projects: Projects): Answers {
  const byRoot = <Item>(list: (project: Project) => readonly Item[]): ((root: string) => readonly Item[]) =>
    untilChange(projects, (root: string) => {
      const project = projects.withRoot(root);
      return project ? list(project) : [];
    });
  const tables = byRoot(({ service }) => service.tableChoices());
  const sectioned = (section: Section): ((root: string) => readonly TableChoice[]) =>
    byRoot(({ root }) =>
      tables(root)
        .filter((table) => sectionOf(table) === section)
        .sort(byName),
    );
  const sections = new Map(SECTIONS.map((section) => [section, sectioned(section)]));
  const tablesIn = (root: string, section: Section): readonly TableChoice[] => sections.get(section)?.(root) ?? [];
  const consumers = byRoot(({ service }) => service.evidenceOutline().consumers.toSorted(byName));
  const gaps = byRoot((project) => projects.gapsOf(project));
  const literals = byRoot((project) =>
    project.service.literals({ all: false }).filter(({ location }) => projects.answersFor(project, location.file)),
  );
  const literalTables = byRoot(({ root }) => {
    const byTable = groupBy(literals(root), ({ table }) => table);
    return tables(root)
      .filter(({ name }) => byTable.has(name))
      .map((table) => ({ ...table, literals: byTable.get(table.name)?.length ?? 0 }))
      .sort(byName);
  });

  return {
    'lineageLens/outline': () =>
      digested(
        projects
          .reporting()
          .map((project) => outlineOf(project, tables(project.root), gaps(project.root).length))
          .filter(({ layers, outside, gaps }) => layers.length + outside + gaps > 0)
          .sort(byName),
      ),
    'lineageLens/outline/tables': ({ root, layer, run }) => listingOf(tablesIn(root, layer), run, nameOf),
    'lineageLens/outline/outside': ({ root, run }) => listingOf(tablesIn(root, 'outside'), run, nameOf),
    'lineageLens/outline/consumers': ({ root, run }) => listingOf(consumers(root), run, nameOf),
    'lineageLens/outline/literalTables': ({ root, run }) => listingOf(literalTables(root), run, nameOf),
    'lineageLens/outline/literals': ({ root, table, run }) => {
      const own = literals(root).filter((literal) => literal.table === table);
      return listingOf(own, run, ({ column }) => column);
    },
    'lineageLens/outline/gaps': ({ root, run }) => listingOf(gaps(root), run, ({ location }) => location.file),
  };
}

function outlineOf(
  { root, name, service, caveat }: Project,
  tables: readonly TableChoice[],
  gaps: number,
): RootOutline {
  const byLayer = groupBy(tables, sectionOf);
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
    gaps,
    basis: [service.basis(), caveat].filter(Boolean).join(' '),
  };
}

function sectionOf({ layer, isOutside }: TableChoice): Section {
  return isOutside ? 'outside' : layer;
}

function nameOf({ name }: Pick<TableChoice, 'name'>): string {
  return name;
}

function byName(a: Pick<TableChoice, 'name'>, b: Pick<TableChoice, 'name'>): number {
  return compareText(a.name.toLowerCase(), b.name.toLowerCase());
}
