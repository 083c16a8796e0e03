import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import { listOf } from '../model/text';
import { Bundle, type Run } from '../source/bundle/bundle';
import { dbtProjectOf, type DbtProject, findDbtProjects } from '../source/dbt';
import { isCode, isProjectFile } from '../source/file-kinds';
import type { Surroundings } from '../source/read-source';

/** Everything outside a file that decides how it is read. */
export interface FileContext extends Surroundings {
  readonly inPipeline: boolean;
  readonly catalog: string | undefined;
  readonly schema: string | undefined;
  /** Equal for equal contexts, their dbt project apart. */
  readonly key: string;
}

/** The bundles and dbt projects among a workspace's files. Immutable: it is built anew when one of theirs changes. */
export class Project {
  private readonly given: ReadonlyMap<string, string>;
  /** Innermost first. */
  private readonly bundles: readonly Bundle[];
  readonly dbtProjects: readonly DbtProject[];
  private readonly bare: FileContext;

  constructor(contents: ReadonlyMap<string, FileContent>, config: Config) {
    this.given = new Map(Object.entries(config.variables ?? {}));
    this.bare = {
      values: this.given,
      runner: undefined,
      dbt: undefined,
      inPipeline: false,
      catalog: undefined,
      schema: undefined,
      key: '',
    };

    const projectFiles = [...contents.keys()]
      .filter(isProjectFile)
      .sort((a, b) => b.length - a.length || (a < b ? -1 : 1));
    const readable = projectFiles.length > 0 ? [...contents].sort(([a], [b]) => (a < b ? -1 : 1)) : [];
    const texts = new Map(
      readable.flatMap(([path, content]) => (typeof content === 'string' ? [[path, content] as const] : [])),
    );
    this.bundles = projectFiles
      .filter((path) => /databricks\.ya?ml$/i.test(path))
      .map((path) => new Bundle(path, texts, config.target, this.given));
    this.dbtProjects = projectFiles.length > this.bundles.length ? findDbtProjects(texts, this.given) : [];
  }

  contextOf(path: string): FileContext {
    const dbt = this.dbtProjects.length > 0 ? dbtProjectOf(this.dbtProjects, path) : undefined;
    const bundles = isCode(path) ? this.bundles : [];
    const home = bundles.find(({ folder }) => path.startsWith(folder));
    const runs = (home ? [home] : bundles).flatMap((bundle) => bundle.runsOf(path));
    if (!home && runs.length === 0) return dbt ? { ...this.bare, dbt } : this.bare;

    const runners = [...new Set(runs.map(({ runner }) => runner))];
    const facts = {
      runner: runners.length > 0 ? listOf(runners, 3) : undefined,
      inPipeline: runs.some(({ inPipeline }) => inPipeline),
      catalog: agreed(runs.map(({ catalog }) => catalog)),
      schema: agreed(runs.map(({ schema }) => schema)),
    };
    const values = new Map([...valuesOf(runs, home), ...this.given]);
    return { ...facts, values, dbt, key: JSON.stringify([facts, [...values]]) };
  }
}

/** Where a file is run twice with different values, neither is the value, and the placeholder keeps its identity. */
function valuesOf(runs: readonly Run[], home: Bundle | undefined): Map<string, string> {
  const values = home?.variables() ?? new Map<string, string>();
  for (const name of new Set(runs.flatMap((run) => [...run.values.keys()]))) {
    values.set(name, agreed(runs.flatMap((run) => run.values.get(name) ?? [])) ?? `\${${name}}`);
  }
  return values;
}

function agreed(values: readonly (string | undefined)[]): string | undefined {
  return values.every((value) => value === values[0]) ? values[0] : undefined;
}
