import { asRecord, asText } from '../yaml';
import { Context, type Scope, type Settings, TARGET_SCHEMA, withinLimits } from './context';
import { type Dict, stringOf, textOf, unknownIn, type Value } from './jinja/value';

export function settingText(config: Dict, ...keys: string[]): string | undefined {
  return keys.map((key) => (unknownIn(config.get(key)) ? undefined : stringOf(config.get(key))?.trim())).find(Boolean);
}

/** The name that dbt would give, less what only the target knows. */
export function nodeName(
  scope: Scope,
  role: string,
  name: string,
  version: string | undefined,
  config: Dict,
  fqn: readonly string[],
): string[] {
  const node = new Map<string, Value>(
    Object.entries({
      name,
      resource_type: role,
      version: version ?? null,
      config,
      fqn: [...fqn],
      package_name: scope.name,
    }),
  );
  const generate = (part: string, custom: string | undefined, fallback: string | undefined): string | undefined => {
    const macro = scope.macros.get(`generate_${part}_name`);
    const value =
      macro && withinLimits(() => new Context(scope).renderer.callable(macro)([custom ?? null, node], new Map()));
    return value === undefined || value === null || unknownIn(value) ? (custom ?? fallback) : textOf(value).trim();
  };
  const usual = version === undefined ? name : `${name}_v${version.replaceAll('.', '_')}`;
  return qualified(
    settingText(config, 'target_database') ??
      generate('database', settingText(config, 'database', 'catalog'), undefined),
    settingText(config, 'target_schema') ?? generate('schema', settingText(config, 'schema'), undefined),
    generate('alias', settingText(config, 'alias'), usual) || usual,
  );
}

export function sourceName(scope: Scope, source: Settings, table: Settings): string[] {
  const text = (data: unknown): string | undefined =>
    asText(data) === undefined ? undefined : withinLimits(() => textOf(new Context(scope).setting(data)).trim());
  return qualified(
    text(source.database ?? source.catalog),
    text(source.schema ?? source.name),
    text(table.identifier ?? table.name) ?? '',
  );
}

function qualified(database: string | undefined, schema: string | undefined, name: string): string[] {
  const ownSchema = schema?.replace(/^\$\{target\.schema\}_?/, '');
  if (!database || /^\$\{target\.(?:database|catalog)\}$/.test(database)) return ownSchema ? [ownSchema, name] : [name];
  return [database, ownSchema || TARGET_SCHEMA, name];
}

/** The settings that dbt_project.yml gives along a path of folders, outermost first. */
export function settingsAlong(tree: unknown, path: readonly string[]): Settings[] {
  const levels = [asRecord(tree)];
  for (const step of path) levels.push(asRecord(levels.at(-1)?.[step]));
  const isSetting = ([key, value]: [string, unknown]): boolean => key.startsWith('+') || asRecord(value) !== value;
  return levels.map((level) => Object.fromEntries(Object.entries(level).filter(isSetting)));
}
