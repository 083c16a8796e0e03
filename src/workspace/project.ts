import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import { listOf } from '../model/text';
import { Bundle, type Run } from '../source/bundle/bundle';
import { dbtProjectOf, type DbtProject, findDbtProjects } from '../source/dbt';
import { isCode, isProjectFile } from '../source/file-kinds';
import type { Surroundings } from '../source/read-source';

/** Everything outside a file that decides how it is read. */
export interface FileContext extends Surroundings {
  /** The bundle's own variables. Nothing that we saw passes them to the file, so they count last. */
  readonly fallbacks: ReadonlyMap<string, string>;
  /** It lies in a bundle or a dbt project, where any YAML may bear on the lineage. */
  readonly inProject: boolean;
  readonly inPipeline: boolean;
  readonly catalog: string | undefined;
  readonly schema: string | undefined;
  /** Equal for equal contexts, their dbt project apart. */
  readonly key: string;
}

const NO_VALUES: ReadonlyMap<string, string> = new Map();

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
      fallbacks: NO_VALUES,
      inProject: false,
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

  /** A notebook is run by whatever runs its `callers`, and gets the same parameters. */
  contextOf(path: string, callers: readonly string[]): FileContext {
    if (this.dbtProjects.length + this.bundles.length === 0) return this.bare;
    const dbt = dbtProjectOf(this.dbtProjects, path);
    const home = this.bundles.find(({ folder }) => path.startsWith(folder));
    const inProject = home !== undefined || dbt !== undefined;
    const runs = (isCode(path) ? (home ? [home] : this.bundles) : []).flatMap((bundle) =>
      [path, ...callers].flatMap((file) => bundle.runsOf(file)),
    );
    if ((!home || !isCode(path)) && runs.length === 0)
      return inProject ? { ...this.bare, dbt, inProject, key: 'in a project' } : this.bare;

    const runners = [...new Set(runs.map(({ runner }) => runner))];
    const facts = {
      inProject,
      runner: runners.length > 0 ? listOf(runners, 3) : undefined,
      inPipeline: runs.some(({ inPipeline }) => inPipeline),
      catalog: agreed(
        'catalog',
        runs.map(({ catalog }) => catalog),
      ),
      schema: agreed(
        'schema',
        runs.map(({ schema }) => schema),
      ),
    };
    const values = new Map([...valuesOf(runs), ...this.given]);
    const fallbacks = home?.variables() ?? NO_VALUES;
    return { ...facts, values, fallbacks, dbt, key: JSON.stringify([facts, [...values], [...fallbacks]]) };
  }
}

function valuesOf(runs: readonly Run[]): Map<string, string> {
  const names = new Set(runs.flatMap((run) => [...run.values.keys()]));
  return new Map(
    [...names].map((name) => [
      name,
      agreed(
        name,
        runs.map((run) => run.values.get(name)),
      ) ?? '',
    ]),
  );
}

/** Where a file is run twice with different values, neither is the value, and the placeholder keeps its identity. */
function agreed(name: string, values: readonly (string | undefined)[]): string | undefined {
  const [first, other] = new Set(values.filter((value) => value !== undefined));
  return other === undefined ? first : `\${${name}}`;
}

/** The values of a file's placeholders. A widget that the file declares has a default of its own. */
export function valuesFor({ values, fallbacks }: FileContext, text: string): ReadonlyMap<string, string> {
  if (fallbacks.size === 0) return values;
  const widgets = new Set([...text.matchAll(WIDGET)].map(([, name]) => name));
  return new Map([...[...fallbacks].filter(([name]) => !widgets.has(name)), ...values]);
}

const WIDGET =
  /widgets?\W{1,3}(?:text|dropdown|combobox|multiselect)\W{1,12}(\w+)\W{1,12}(?:default\w*\W{1,6})?['"]\w/gi;
