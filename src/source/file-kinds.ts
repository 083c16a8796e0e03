import { CONFIG_FILE } from '../model/config';
import { isSqlFile } from '../model/sql-endings';

/** The files that hold code. */
export function isCode(path: string): boolean {
  return isSqlFile(path) || /\.(?:py|ipynb|lvdash\.json)$/i.test(path);
}

/** The files that say how code is to be read: a bundle's, a dbt project's, or SQLFluff's. */
export function isSupport(path: string): boolean {
  return (
    (/\.ya?ml$|(?:^|\/)(?:seeds\/.*\.csv|\.sqlfluff)$/i.test(path) && !path.endsWith(CONFIG_FILE)) ||
    isDbtArtifact(path)
  );
}

/** These are wanted even though git ignores them. */
export function isDbtArtifact(path: string): boolean {
  return /(?:^|\/)target\/(?:manifest|catalog)\.json$/.test(path);
}

/** The support files without which whole folders would be misread. */
export function isProjectFile(path: string): boolean {
  return /(?:^|\/)(?:databricks|dbt_project)\.ya?ml$/i.test(path);
}

export function isAnalysable(path: string): boolean {
  return isCode(path) || isSupport(path);
}
