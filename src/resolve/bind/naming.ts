import { uniqueBy } from '../../model/collections';
import { NOTHING } from '../../model/column';
import { fileNamed, type NamePart, NO_SCHEMA, objectKey, type TableName, tableNamed } from '../../model/table-name';
import type { ObjectName } from '../../syntax/ast';
import { parseName } from '../../syntax/parse';
import { type Environment, lookUp } from './environment';
import { fillPlaceholders, foldText } from './fold-text';

/** The parts of a name with its placeholders filled in, or undefined if it is only known at run time. */
export function spell(name: ObjectName, environment: Environment): readonly NamePart[] | undefined {
  if (name.computed) {
    const text = foldText(name.computed, environment);
    return text === undefined ? undefined : parseName(text, environment.dialect);
  }
  if (name.parts.length === 0) return undefined;
  for (const { text } of name.parts) if (text.includes('$')) return filledIn(name.parts, environment);
  return name.parts;
}

function filledIn(parts: readonly NamePart[], environment: Environment): readonly NamePart[] {
  return parts.flatMap((part): readonly NamePart[] => {
    const text = fillPlaceholders(part.text, environment);
    if (text === part.text) return [part];
    return parseName(text, environment.dialect) ?? [{ text, key: environment.dialect.fold(text, false) }];
  });
}

/** What a name means to a statement: a temporary view of its file, a storage path, or a qualified table. */
export function nameTable(name: ObjectName, environment: Environment): TableName | undefined {
  const parts = spell(name, environment);
  if (!parts) return undefined;
  const temporary = environment.temporaries && lookUp(environment.temporaries, localKey(parts));
  if (temporary) return temporary.name;
  return environment.inCallersSchema && parts.length === 1 ? undefined : qualify(parts, environment);
}

/** The other tables that a name may mean, in order, should no statement define the one that `nameTable` gives. */
export function otherNames(name: ObjectName, environment: Environment): readonly TableName[] {
  if (!hasOtherNames(environment)) return NOTHING;
  const first = nameTable(name, environment);
  const parts = spell(name, environment);
  const last = parts?.at(-1);
  if (first?.kind !== 'table' || !parts || !last) return NOTHING;

  const { alsoLooksIn, defaultSchema } = environment.dialect.semantics;
  const inSchema = (schema: NamePart): TableName => qualify([schema, last], environment);
  const onPath = parts.length === 1 ? (environment.fallbacks ?? NOTHING).map(inSchema) : NOTHING;
  const bare = tableNamed([last]);
  const inDefault = inSchema({ text: defaultSchema, key: defaultSchema });
  const names = [first, ...onPath].flatMap((table) => {
    if (alsoLooksIn !== 'default schema') return table;
    return table.key === bare.key || table.key === inDefault.key ? [table, inDefault, bare] : table;
  });
  if (alsoLooksIn === 'no schema' && parts.length === 1) names.push(bare);
  return uniqueBy(names, ({ key }) => key).slice(1);
}

export function hasOtherNames({ dialect, fallbacks }: Environment): boolean {
  return dialect.semantics.alsoLooksIn !== undefined || fallbacks !== undefined;
}

/** Every table that a name may mean. */
export function candidateNames(name: ObjectName, environment: Environment): readonly TableName[] {
  const first = nameTable(name, environment);
  return first ? [first, ...otherNames(name, environment)] : NOTHING;
}

export function qualify(written: readonly NamePart[], { catalog, schema, dialect }: Environment): TableName {
  const [first, second] = written;
  if (
    written.length === 2 &&
    first &&
    second &&
    dialect.builtins.fileFormats.has(first.key) &&
    /[/\\]|^\$\{[^{}]*\}$/.test(second.text)
  ) {
    return fileNamed(second.text);
  }
  const { pipelines, defaultSchema } = dialect.semantics;
  const named = written[0]?.text === NO_SCHEMA ? written.slice(1) : written;
  const parts = pipelines ? withoutLive(named) : named;
  const home = parts.length === 1 ? (schema ?? (catalog && { text: defaultSchema, key: defaultSchema })) : undefined;
  const inSchema = home ? [home, ...parts] : parts;
  return tableNamed(catalog && inSchema.length === 2 ? [catalog, ...inSchema] : inSchema);
}

/** LIVE is not a schema: it means "this pipeline". */
function withoutLive(parts: readonly NamePart[]): readonly NamePart[] {
  return parts.length === 2 && parts[0]?.key === 'live' ? parts.slice(1) : parts;
}

/** The key of a name among a file's temporary views and CTEs. */
export function localKey(parts: readonly NamePart[]): string {
  return withoutLive(parts)
    .map((part) => part.key)
    .join('.');
}

/** The pipeline view that a name would mean, should one exist. */
export function namePipelineView(name: ObjectName, environment: Environment): TableName | undefined {
  const written = spell(name, environment);
  if (!written || !(environment.inPipeline || written.length === 2)) return undefined;
  const parts = withoutLive(written);
  return parts.length === 1 || parts[0]?.key === GLOBAL_TEMP.key ? sharedView(parts) : undefined;
}

export const GLOBAL_TEMP: NamePart = { text: 'global_temp', key: 'global_temp' };

/** A global temporary view is shared between files just as a pipeline's view is. */
export function sharedView(parts: readonly NamePart[]): TableName {
  return renamed(tableNamed(parts), 'pipeline', localKey(parts));
}

/** Functions are keyed by their last part, since a call seldom spells the catalog that the definition does. */
export function nameFunction(dotted: string): TableName {
  const parts = dotted.split('.');
  return { kind: 'function', key: objectKey('function', parts.at(-1) ?? ''), text: dotted, parts };
}

/** It is looked up as a function is, so that of several copies of a package the nearest counts. */
export function nameCallersRights({ parts }: ObjectName): TableName {
  return nameFunction(`${parts.map(({ key }) => key).join('.')} as caller`);
}

export function renamed(name: TableName, kind: TableName['kind'], identity: string): TableName {
  return { kind, key: objectKey(kind, identity), text: name.text, parts: name.parts };
}
