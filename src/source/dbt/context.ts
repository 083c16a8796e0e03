import { type Macro, Renderer } from './jinja/renderer';
import { parseTemplate } from './jinja/template';
import {
  type Callable,
  concat,
  derived,
  type Dict,
  isOpen,
  LimitError,
  piecesOf,
  placeholder,
  Relation,
  stringOf,
  Text,
  textOf,
  Unknown,
  type Value,
  valueOf,
} from './jinja/value';
import { knownMacro } from './known-macros';

export type Settings = Readonly<Record<string, unknown>>;

/** What a template can ask of its project. */
export interface Scope {
  readonly name: string;
  /** The project's, and the user's over them. */
  readonly vars: ReadonlyMap<string, unknown>;
  /** The user's alone. They stand in for the environment, which is never read. */
  readonly variables: ReadonlyMap<string, string>;
  readonly macros: ReadonlyMap<string, Macro>;
  /** The kind of warehouse, where the project says. */
  readonly adapter?: string | undefined;
  ref?(name: string, version: string | undefined, packageName: string | undefined): readonly string[] | undefined;
  source?(source: string, table: string): readonly string[] | undefined;
}

export const TARGET_SCHEMA = placeholder('target.schema');
const USUAL_ADAPTER = 'databricks';
const PARENT_ADAPTERS = new Map([
  ['databricks', 'spark'],
  ['redshift', 'postgres'],
]);
const MAX_RANGE = 100_000;
const MAX_VAR_DEPTH = 10;

/** One rendering, with dbt's functions. */
export class Context {
  readonly renderer: Renderer;
  /** The arguments of the `config()` calls. */
  readonly config: Dict = new Map();
  /** The tables asked for, which dbt counts as dependencies even when their names do not reach the SQL. */
  readonly relations: Relation[] = [];
  askedIfIncremental = false;
  private varDepth = 0;

  private readonly functions = new Map<string, Callable>(
    Object.entries<Callable>({
      ref: (args, named) => this.ref(args, named.get('v') ?? named.get('version')),
      source: (args, named) => this.source(args[0] ?? named.get('source_name'), args[1] ?? named.get('table_name')),
      var: ([name, fallback], named) =>
        this.variable(this.scope.vars, name, fallback === undefined ? named.get('default') : fallback),
      env_var: ([name, fallback], named) => this.variable(this.scope.variables, name, fallback ?? named.get('default')),
      config: ([first], named) => {
        for (const [key, value] of first instanceof Map ? first : named) this.config.set(key, value);
        return '';
      },
      'config.get': ([key]) => this.config.get(textOf(key)) ?? new Unknown(`the setting ${textOf(key)}`),
      is_incremental: () => {
        this.askedIfIncremental = true;
        return this.isIncremental;
      },
      'adapter.dispatch': ([name]) => this.dispatch(textOf(name)),
      'adapter.quote': ([name]) => concat(['`', name, '`']),
      _star_with_affixes: (args) => new Unknown('the prefix or suffix of the macro star', args),
      log: () => '',
      print: () => '',
      'exceptions.warn': () => '',
      'exceptions.raise_compiler_error': () => '',
      namespace: (_, named) => new Map(named),
      dict: (args, named) => (args.length === 0 ? new Map(named) : derived(args)),
      range,
      zip: (lists) => (lists.every((list) => Array.isArray(list)) ? zip(lists) : derived(lists)),
    }),
  );

  constructor(
    private readonly scope: Scope,
    private readonly self?: Relation,
    private readonly isIncremental = false,
  ) {
    // Lineage is wanted for production.
    const likely = new Map([
      [placeholder('target.name'), ['prod', 'production']],
      [placeholder('target.type'), [scope.adapter ?? USUAL_ADAPTER]],
    ]);
    this.renderer = new Renderer((name) => this.global(name), likely);
  }

  /** A value from YAML, with its Jinja rendered. */
  setting(data: unknown): Value {
    return typeof data === 'string' && /\{[{%]/.test(data)
      ? this.renderer.renderValue(parseTemplate(data))
      : valueOf(data);
  }

  private global(name: string): Value {
    if (name === '') return undefined;
    if (name === 'this') return this.self;
    if (name === 'execute') return true;
    if (name === 'project_name') return this.scope.name;
    if (/^(?:target\.\w+|run_started_at|invocation_id)$/.test(name))
      return this.scope.variables.get(name) ?? placeholder(name);
    if (name === 'flags.FULL_REFRESH') return new Unknown('the flag FULL_REFRESH', [], false);
    const own = name.startsWith(`${this.scope.name}.`) ? name.slice(this.scope.name.length + 1) : name;
    const macro = this.scope.macros.get(own) ?? knownMacro(name);
    return this.functions.get(name.replace(/^builtins\./, '')) ?? (macro && this.renderer.callable(macro));
  }

  private dispatch(name: string): Callable {
    const { adapter = USUAL_ADAPTER, macros } = this.scope;
    const prefixes = [adapter, PARENT_ADAPTERS.get(adapter) ?? adapter, 'default'];
    const macro = prefixes.map((prefix) => macros.get(`${prefix}__${name}`)).find(Boolean);
    return macro ? this.renderer.callable(macro) : (args) => new Unknown(`the macro ${name}`, args);
  }

  private variable(values: ReadonlyMap<string, unknown>, key: Value, fallback: Value): Value {
    const name = textOf(key);
    let value = fallback;
    if (values.has(name)) {
      if (this.varDepth++ > MAX_VAR_DEPTH) throw new LimitError();
      value = this.setting(values.get(name));
      this.varDepth--;
    }
    // A dictionary here is most often `{FILL_THIS_IN}`.
    if (value === undefined || (value instanceof Map && value.size === 1 && [...value.values()][0] === null))
      return placeholder(name);
    if (stringOf(value) === undefined) return value;
    return new Text(piecesOf(value).map((piece) => ({ ...piece, start: undefined, parameter: name })));
  }

  private ref(args: readonly Value[], version: Value): Value {
    const written = args.at(-1);
    const name = stringOf(written);
    if (!name || isOpen(written)) return new Unknown('the name given to ref', args);
    const packageName = args.length > 1 ? textOf(args[0]) : undefined;
    const number = version === undefined || version === null ? undefined : textOf(version);
    return this.relation(
      this.scope.ref?.(name, number, packageName) ?? [number ? `${name}_v${number}` : name],
      written,
    );
  }

  private source(source: Value, table: Value): Value {
    const [group, name] = [stringOf(source), stringOf(table)];
    if (!group || !name || isOpen(source) || isOpen(table))
      return new Unknown('the name given to source', [source, table]);
    return this.relation(this.scope.source?.(group, name) ?? [group, name], table);
  }

  private relation(parts: readonly string[], written: Value): Relation {
    const [piece] = piecesOf(written);
    const relation = new Relation(parts, piece?.text === parts.at(-1) ? piece?.start : undefined);
    this.relations.push(relation);
    return relation;
  }
}

function range(args: readonly Value[]): Value {
  if (!args.every((bound) => typeof bound === 'number')) return derived(args);
  const [start = 0, end = 0, step = 1] = args.length === 1 ? [0, ...args] : args;
  const length = Math.ceil((end - start) / step);
  if (!(length <= MAX_RANGE)) throw new LimitError();
  return Array.from({ length }, (_, index) => start + index * step);
}

function zip(lists: readonly Value[][]): Value {
  const length = lists.length === 0 ? 0 : Math.min(...lists.map((list) => list.length));
  return Array.from({ length }, (_, index) => lists.map((list) => list[index]));
}

/** Runs something that reads a template, which may be too large or too deep for the stack. */
export function withinLimits<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError || error instanceof RangeError) return undefined;
    throw error;
  }
}
