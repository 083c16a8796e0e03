import ignore from 'ignore';
import { folderOf } from '../../model/path-order';
import { resolveFrom } from '../paths';
import { asList, asRecord, asText, yamlValue } from '../yaml';

type Mapping = Readonly<Record<string, unknown>>;

/** A job, pipeline or dashboard, with the file that its paths are relative to. */
export interface Resource {
  readonly kind: string;
  readonly key: string;
  readonly file: string;
  readonly settings: Mapping;
}

/** A variable may be defined by another, and so may form a loop. */
const MAX_DEPTH = 8;
const MAX_VALUE_LENGTH = 2000;

/** databricks.yml and its includes, as they stand for one target. */
export class BundleSettings {
  readonly variables = new Map<string, unknown>();
  readonly resources = new Map<string, Resource>();
  private readonly builtIn = new Map<string, string>();

  /** @param given The user's values, which win over the bundle's. */
  constructor(
    path: string,
    files: ReadonlyMap<string, string>,
    wantedTarget: string | undefined,
    given: ReadonlyMap<string, string>,
  ) {
    const read = (file: string): readonly [string, Mapping] => [file, asRecord(yamlValue(files.get(file) ?? ''))];
    const [, top] = read(path);
    const patterns = asList(top.include).flatMap((pattern) => asText(pattern) ?? []);
    const isIncluded = globMatcher(patterns.map((pattern) => resolveFrom(path, pattern)));
    const included = [...files.keys()].filter((file) => file !== path && /\.ya?ml$/i.test(file) && isIncluded(file));
    const documents = [path, ...included.sort()].map(read);

    const targets = documents.flatMap(([file, document]) =>
      Object.entries(asRecord(document.targets ?? document.environments)).map(([name, settings]) => ({
        file,
        name,
        settings: asRecord(settings),
      })),
    );
    const target = (
      targets.find(({ name }) => name === wantedTarget) ??
      targets.find(({ settings }) => settings.default === true) ??
      targets[0]
    )?.name;
    for (const [file, document] of documents) this.take(file, document);
    for (const { file, name, settings } of targets) if (name === target) this.take(file, settings);
    for (const [name, value] of given) if (this.variables.has(name)) this.variables.set(name, value);

    if (target !== undefined) this.builtIn.set('bundle.target', target).set('bundle.environment', target);
    this.builtIn.set('bundle.name', asText(asRecord(top.bundle).name) ?? '${bundle.name}');
    this.builtIn.set('workspace.file_path', `/${folderOf(path)}`);
  }

  private take(file: string, section: Mapping): void {
    for (const [name, value] of Object.entries(asRecord(section.variables))) {
      const declared = asText(value) ?? asRecord(value).default;
      if (declared !== undefined || !this.variables.has(name)) this.variables.set(name, declared);
    }
    for (const [kind, group] of Object.entries(asRecord(section.resources))) {
      for (const [key, settings] of Object.entries(asRecord(group))) {
        const earlier = this.resources.get(`${kind}.${key}`);
        this.resources.set(`${kind}.${key}`, {
          kind,
          key,
          file: earlier?.file ?? file,
          settings: merged(earlier?.settings ?? {}, asRecord(settings)),
        });
      }
    }
  }

  /** A setting with its substitutions made. A variable with no value keeps its identity, as `${name}`. */
  text(value: unknown, depth = 0): string | undefined {
    const filled = asText(value)?.replace(/\$\{([^{}]+)\}/g, (whole, reference: string) => {
      const known = depth < MAX_DEPTH ? this.text(this.lookUp(reference), depth + 1) : undefined;
      return known ?? whole.replace('${var.', '${');
    });
    return filled !== undefined && filled.length <= MAX_VALUE_LENGTH ? filled : undefined;
  }

  private lookUp(reference: string): unknown {
    const [area, ...path] = reference.split('.');
    const within = (start: unknown, keys: readonly string[]): unknown =>
      keys.reduce((value, key) => asRecord(value)[key], start);
    if (area === 'var') return within(this.variables.get(path[0] ?? ''), path.slice(1));
    if (area === 'resources') return within(this.resources.get(path.slice(0, 2).join('.'))?.settings, path.slice(2));
    return this.builtIn.get(reference);
  }
}

/** A target overrides a resource key by key, and a list's entries by the key that names them. */
function merged(base: Mapping, override: Mapping, depth = 0): Mapping {
  const mergedValue = (old: unknown, value: unknown): unknown => {
    if (Array.isArray(value)) return mergedList(asList(old), value, depth);
    return depth < MAX_DEPTH && asRecord(value) === value && asRecord(old) === old
      ? merged(asRecord(old), asRecord(value), depth + 1)
      : value;
  };
  return {
    ...base,
    ...Object.fromEntries(Object.entries(override).map(([key, value]) => [key, mergedValue(base[key], value)])),
  };
}

function mergedList(base: readonly unknown[], override: readonly unknown[], depth: number): unknown[] {
  const nameOf = (entry: unknown): unknown => asRecord(entry).task_key ?? asRecord(entry).name ?? entry;
  const entries = new Map(base.map((entry) => [nameOf(entry), entry]));
  for (const entry of override) {
    const old = entries.get(nameOf(entry));
    entries.set(nameOf(entry), old === undefined ? entry : merged(asRecord(old), asRecord(entry), depth + 1));
  }
  return [...entries.values()];
}

/** For patterns that are relative to the root. A folder matches everything in it. */
export function globMatcher(patterns: readonly string[]): (path: string) => boolean {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns.map((pattern) => `/${pattern}`));
  return (path) => patterns.length > 0 && matcher.ignores(path);
}
