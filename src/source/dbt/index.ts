import { compareText } from '../../model/text';
import type { MappedText } from '../mapped-text';
import type { SqlWriter } from '../sql-writer';
import { type Scope, withinLimits } from './context';
import { parseTemplate } from './jinja/template';
import type { Position } from './layout';
import { DbtProject, withPreamble } from './project';
import { writeProperties } from './properties';
import { writeSeed } from './seed';
import { StatementWriter } from './statements';

export { dbtFacet } from './facet';
export type { DbtProject };

const PROJECT_FILE = 'dbt_project.yml';
const NO_PROJECT: Scope = { name: '', vars: new Map(), variables: new Map(), macros: new Map() };

/** `{{x}}` alone is a job parameter. */
const REAL_JINJA =
  /\{%[-+]?\s*(?:if|for|set|macro|snapshot|raw|do|test)\b|\{\{[-+]?\s*(?:ref|source|config|var|env_var|dbt\w*\.\w+)\s*\(/;

/** Every dbt project among the files, innermost first. `variables` are the user's. */
export function findDbtProjects(
  files: ReadonlyMap<string, string>,
  variables: ReadonlyMap<string, string>,
): DbtProject[] {
  return [...files.keys()]
    .filter((path) => `/${path}`.endsWith(`/${PROJECT_FILE}`) && !/(?:^|\/)dbt_(?:packages|modules)\//.test(path))
    .sort((a, b) => b.length - a.length || compareText(a, b))
    .flatMap((path) => withinLimits(() => new DbtProject(path.slice(0, -PROJECT_FILE.length), files, variables)) ?? []);
}

/** The innermost project whose folders hold this path. */
export function dbtProjectOf(projects: readonly DbtProject[], path: string): DbtProject | undefined {
  return projects.find(({ root, layout }) => path.startsWith(root) || layout.positionOf(path));
}

/** Writes the SQL that the file stands for. Returns false, having written nothing, if the file is none of dbt's. */
export function readDbt(path: string, file: MappedText, project: DbtProject | undefined, out: SqlWriter): boolean {
  const position = project?.layout.positionOf(path);
  const isRead = withinLimits(() => {
    if (project && position) return readProjectFile(path, position, file, project, out);
    if (!/\.sql$/i.test(path) || !REAL_JINJA.test(file.text)) return false;
    // dbt would not build this file, so it defines no model. Its reads still count.
    new StatementWriter(file, project ?? NO_PROJECT, out).query(parseTemplate(file.text));
    return true;
  });
  if (isRead !== undefined) return isRead;
  const names = project?.nodesIn(path).map(({ table }) => table.join('.')) ?? [];
  out.gap(
    file.replacedBy([...names, file.text].join(' ')),
    'This template expands too far, or is nested too deeply, to be analysed.',
    'limit',
  );
  return true;
}

function readProjectFile(
  path: string,
  { role, extension, folders }: Position,
  file: MappedText,
  project: DbtProject,
  out: SqlWriter,
): boolean {
  if (role === 'generated') return true;
  if (extension === 'yml') return writeProperties(path, file, project, out);
  const writer = new StatementWriter(file, project, out);
  const nodes = project.nodesIn(path);
  if (extension !== 'sql') {
    for (const node of nodes) {
      if (role === 'seed') writeSeed(node, file, out);
      else writer.python(node);
    }
    return nodes.length > 0 || (role === 'model' && extension === 'py');
  }
  if (role === 'seed') return false;
  if (role === 'macro' || (role === 'test' && ['generic', 'fixtures'].includes(folders[0] ?? ''))) return true;

  const template = parseTemplate(file.text);
  if (role === 'test' || role === 'analysis') writer.query(template);
  else if (role === 'model') for (const node of nodes) writer.model(node, template);
  else {
    for (const block of template.nodes) {
      const node = block.kind === 'snapshot' && nodes.find(({ name }) => name === block.name);
      if (!node) continue;
      const start = file.text.lastIndexOf(node.name, block.end - node.name.length);
      writer.snapshot(
        node,
        file.slice(start, start + node.name.length),
        writer.render(node, template, withPreamble(template, block.body), false),
      );
    }
  }
  return true;
}
