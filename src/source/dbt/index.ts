import type { MappedText } from '../mapped-text';
import type { SqlWriter } from '../sql-writer';

export interface DbtProject {
  /** The folder of dbt_project.yml, ending in `/` unless it is the workspace's root. */
  readonly root: string;
}

export function findDbtProjects(files: ReadonlyMap<string, string>, _variables: ReadonlyMap<string, string>): DbtProject[] {
  return [...files.keys()].filter((path) => /(^|\/)dbt_project\.yml$/.test(path)).map((path) => ({ root: path.slice(0, -15) }));
}

export function dbtProjectOf(projects: readonly DbtProject[], path: string): DbtProject | undefined {
  return projects.findLast(({ root }) => path.startsWith(root));
}

export function dbtFacet(_path: string, _text: string): string {
  return '';
}

export function readDbt(_path: string, _file: MappedText, _project: DbtProject | undefined, _out: SqlWriter): boolean {
  return false;
}
