import { compareText } from '../../model/text';
import { asList, asRecord, asText, yamlValue } from '../yaml';
import { Artifacts, normalised, recordedName } from './artifacts';
import { Context, type Scope, type Settings, withinLimits } from './context';
import { dbtFacet } from './facet';
import type { Macro } from './jinja/renderer';
import { type Body, parseTemplate, type Template } from './jinja/template';
import { type Dict, isOpen, isTruthy, stringOf } from './jinja/value';
import { macrosIn } from './known-macros';
import { Layout, type Position } from './layout';
import { nodeName, settingsAlong, settingText, sourceName } from './naming';

/** A model, seed or snapshot. */
export interface DbtNode {
  readonly path: string;
  /** As `ref` names it. */
  readonly name: string;
  readonly version: string | undefined;
  readonly isLatest: boolean;
  readonly table: readonly string[];
  readonly config: Dict;
  /** Its entry in the manifest, which may be out of date. */
  readonly recorded: Settings;
}

interface Properties {
  readonly entry: Settings;
  readonly version?: Settings;
}

/** The names and settings of everything in one dbt project. */
export class DbtProject implements Scope {
  readonly name: string;
  readonly vars: ReadonlyMap<string, unknown>;
  readonly macros = new Map<string, Macro>();
  readonly layout: Layout;
  readonly artifacts: Artifacts;
  /** The kind of warehouse, if the manifest or a profiles.yml beside the project says. */
  readonly adapter: string | undefined;
  private readonly settings: Settings;
  /** By role and file stem. */
  private readonly properties = new Map<string, Properties>();
  private readonly nodes = new Map<string, DbtNode[]>();
  private readonly byPath = new Map<string, DbtNode[]>();
  private readonly sources = new Map<string, readonly string[]>();

  constructor(
    /** The folder of dbt_project.yml, ending in `/` unless it is the workspace's root. */
    readonly root: string,
    files: ReadonlyMap<string, string>,
    readonly variables: ReadonlyMap<string, string>,
  ) {
    this.settings = asRecord(yamlValue(files.get(`${root}dbt_project.yml`) ?? ''));
    this.name = asText(this.settings.name) ?? '';
    this.layout = new Layout(root, this.settings);
    const { target } = this.layout;
    this.artifacts = new Artifacts(this.name, files.get(`${target}manifest.json`), files.get(`${target}catalog.json`));
    this.adapter = this.artifacts.adapter ?? adapterIn(files.get(`${root}profiles.yml`), asText(this.settings.profile));
    const vars = asRecord(this.settings.vars);
    this.vars = new Map([...Object.entries(vars), ...Object.entries(asRecord(vars[this.name])), ...typed(variables)]);

    const own = [...files]
      .flatMap(([path, text]) => {
        const position = this.layout.positionOf(path);
        return position && position.role !== 'generated' ? [{ path, text, position }] : [];
      })
      .sort((a, b) => compareText(a.path, b.path));
    for (const { path, text, position } of own) {
      if (position.role !== 'macro') continue;
      for (const [name, macro] of withinLimits(() => macrosIn(dbtFacet(path, text))) ?? [])
        this.macros.set(name, macro);
    }
    for (const { path, text, position } of own)
      if (position.extension === 'yml') this.addProperties(path, position, asRecord(yamlValue(text)));
    for (const { path, text, position } of own) this.addFile(path, position, dbtFacet(path, text));
    for (const rivals of this.nodes.values()) {
      for (const node of rivals.filter((candidate) => isEnabled(candidate, rivals)))
        this.byPath.set(node.path, [...this.nodesIn(node.path), node]);
    }
  }

  /** The enabled nodes that a file defines. */
  nodesIn(path: string): readonly DbtNode[] {
    return this.byPath.get(path) ?? [];
  }

  node(name: string, version?: string): DbtNode | undefined {
    const named = (this.nodes.get(name) ?? []).filter((node) =>
      version === undefined ? node.isLatest : node.version === version,
    );
    return named.find((node) => this.nodesIn(node.path).includes(node)) ?? named[0];
  }

  ref(name: string, version: string | undefined, packageName: string | undefined): readonly string[] | undefined {
    if (packageName === undefined || packageName === this.name) return this.node(name, version)?.table;
    // Another package's model must not be taken for ours of the same name.
    return this.nodes.has(name) ? [packageName, name] : undefined;
  }

  source(source: string, table: string): readonly string[] | undefined {
    return this.sources.get(`${source}.${table}`);
  }

  private addProperties(path: string, position: Position, file: Settings): void {
    for (const role of ['model', 'seed', 'snapshot']) {
      for (const entry of asList(file[`${role}s`]).map(asRecord)) {
        const name = asText(entry.name) ?? '';
        this.properties.set(`${role} ${name}`, { entry });
        for (const version of asList(entry.versions).map(asRecord)) {
          const number = asText(version.v) ?? '';
          this.properties.set(`${role} ${asText(version.defined_in) ?? `${name}_v${number}`}`, { entry, version });
          if (number === latestVersion(entry) && !version.defined_in)
            this.properties.set(`${role} ${name}`, { entry, version });
        }
        if (role === 'snapshot' && entry.relation) this.addNode(path, { ...position, role, stem: name }, new Map(), '');
      }
    }
    for (const source of asList(file.sources).map(asRecord)) {
      for (const table of asList(source.tables).map(asRecord)) {
        const [group, name] = [asText(source.name) ?? '', asText(table.name) ?? ''];
        const parts = sourceName(this, source, table);
        const recorded = recordedName(this.artifacts.source(group, name));
        const agrees = parts.every((part, index) => isOpen(part) || part === recorded?.at(index - parts.length));
        this.sources.set(`${group}.${name}`, recorded && agrees ? recorded : parts);
      }
    }
  }

  private addFile(path: string, position: Position, facet: string): void {
    const { role, extension } = position;
    if (!['model sql', 'model py', 'seed csv', 'snapshot sql'].includes(`${role} ${extension}`)) return;
    const template = withinLimits(() => parseTemplate(facet)) ?? parseTemplate('');
    if (role !== 'snapshot') this.addNode(path, position, this.configIn(template, template), facet);
    for (const node of role === 'snapshot' ? template.nodes : []) {
      if (node.kind === 'snapshot')
        this.addNode(path, { ...position, stem: node.name }, this.configIn(template, node.body), facet);
    }
  }

  private configIn(template: Template, body: Body): Dict {
    const context = new Context(this);
    withinLimits(() => context.renderer.render(template, withPreamble(template, body)));
    return context.config;
  }

  private addNode(path: string, { role, folders, stem }: Position, inFile: Dict, facet: string): void {
    const { entry, version: versioned } = this.properties.get(`${role} ${stem}`) ?? {};
    const name = asText(entry?.name) ?? stem;
    const version = asText(versioned?.v);
    const fqn = [this.name, ...folders, name];
    const levels = [
      ...settingsAlong(this.settings[`${role}s`], fqn),
      asRecord(entry?.config),
      asRecord(versioned?.config),
    ];
    const config: Dict = new Map();
    for (const [key, data] of levels.flatMap((level) => Object.entries(level))) {
      const setting = key.replace(/^\+/, '').replaceAll('-', '_');
      config.set(
        setting,
        withinLimits(() => new Context(this).setting(data)),
      );
    }
    for (const [key, value] of inFile) config.set(key, value);

    const recorded = this.artifacts.node(role, name, version);
    const table =
      (namesAlike(recorded, config, path, facet) ? recordedName(recorded) : undefined) ??
      nodeName(this, role, name, version, config, fqn);
    const isLatest = version === undefined || version === latestVersion(entry ?? {});
    this.nodes.set(name, [...(this.nodes.get(name) ?? []), { path, name, version, isLatest, table, config, recorded }]);
  }
}

/** A block, after the assignments that stand outside it. */
export function withPreamble(template: Template, body: Body): Body {
  if (body === template) return body;
  return {
    ...body,
    nodes: [...template.nodes.filter(({ kind, end }) => kind === 'set' && end <= body.start), ...body.nodes],
  };
}

/** The manifest's name outlives an edit to the query. Otherwise each edit would look like dropping the table. */
function namesAlike(recorded: Settings, config: Dict, path: string, facet: string): boolean {
  const isUnchanged = (): boolean => normalised(dbtFacet(path, asText(recorded.raw_code) ?? '')) === normalised(facet);
  return ['alias', 'schema', 'database'].every((key) => {
    const value = config.get(key);
    if (isOpen(value)) return isUnchanged();
    return settingText(config, key, key === 'database' ? 'catalog' : key) === asText(asRecord(recorded.config)[key]);
  });
}

/** A node that only may be disabled is kept, unless another of its name is likelier. */
function isEnabled(node: DbtNode, rivals: readonly DbtNode[]): boolean {
  const isLikely = ({ config }: DbtNode): boolean => {
    const value = config.get('enabled') ?? true;
    return isTruthy(value) && !/^false$/i.test(stringOf(value) ?? '');
  };
  return isLikely(node) || (isOpen(node.config.get('enabled')) && !rivals.some(isLikely));
}

function adapterIn(profiles: string | undefined, name: string | undefined): string | undefined {
  if (profiles === undefined || name === undefined) return undefined;
  const { outputs, target } = asRecord(asRecord(yamlValue(profiles))[name]);
  const targets = asRecord(outputs);
  return asText(asRecord(targets[asText(target) ?? ''] ?? Object.values(targets)[0]).type);
}

function latestVersion(entry: Settings): string | undefined {
  const numbers = asList(entry.versions).map((version) => asText(asRecord(version).v) ?? '');
  return asText(entry.latest_version) ?? numbers.sort((a, b) => Number(a) - Number(b) || compareText(a, b)).at(-1);
}

/** dbt reads `--vars` as YAML. */
function typed(variables: ReadonlyMap<string, string>): [string, unknown][] {
  return [...variables].map(([name, text]) => [
    name,
    /^(?:true|false|[1-9]\d{0,8}|0|\[.*\])$/i.test(text) ? (yamlValue(text) ?? text) : text,
  ]);
}
