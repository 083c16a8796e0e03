import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { CONFIG_FILE } from '../model/config';

const PROJECT_FILES = [CONFIG_FILE, 'dbt_project.yml', 'databricks.yml', 'databricks.yaml'];

/** Nothing above the root is read, so a command run in a project's subfolder gives other names and fewer consumers. */
export function enclosingProjectWarning(root = '.'): string | undefined {
  const start = resolve(root);
  if (!existsSync(start)) return undefined;
  for (let folder = start; ; folder = dirname(folder)) {
    const file = PROJECT_FILES.find((name) => existsSync(join(folder, name)));
    if (file !== undefined) {
      return folder === start
        ? undefined
        : `${join(folder, file)} is above the folder that is analysed, so it is not read. For the whole project, use --root ${folder}.`;
    }
    if (folder === dirname(folder) || existsSync(join(folder, '.git'))) return undefined;
  }
}
