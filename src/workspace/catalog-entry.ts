import { concatMap, uniqueBy } from '../model/collections';
import { NOTHING } from '../model/column';
import type { StatementLineage } from '../model/lineage';
import { sameSchema, type Schema, UNKNOWN_SCHEMA } from '../model/schema';
import { isPersistent, type TableName } from '../model/table-name';
import type { BoundStatement, CatalogEntry, Referral, SchemaWatch } from '../resolve';
import type { Contributors } from './contributors';
import { mergeVariants, schemaOfVariant, schemaOfWrites } from './schemas';

/** Undefined for a statement that is not resolved yet, which happens only inside a cycle. */
export type LineageOf = (statement: BoundStatement) => StatementLineage | undefined;

export function entryOf(
  name: TableName,
  contributors: Contributors,
  lineageOf: LineageOf,
  reader?: BoundStatement,
): CatalogEntry {
  const { sole } = contributors;
  if (sole) return entryMadeBy(sole, name, lineageOf(sole), reader);
  const resolved = (statements: readonly BoundStatement[]): StatementLineage[] =>
    statements.map(lineageOf).filter((lineage) => lineage !== undefined);
  const variants = contributors.variants.map(resolved);
  const writers = resolved(contributors.writers);
  const definers = concatMap(contributors.variants, (variant) => variant.filter(isDefiner));
  return {
    schema: doubted(schemaOf(name, variants, writers), contributors.doubt),
    defined:
      definers.length === 0
        ? 'nowhere'
        : definers.some(({ source }) => source.path === reader?.source.path)
          ? 'here'
          : 'elsewhere',
    isView: definers.length > 0 && definers.every(createsView),
    through: isPersistent(name) ? NOTHING : variants.flat().concat(writers),
    passesWritesTo: definers.find((definer) => !isSameText(definer, reader))?.roles[0]?.passesWritesTo,
  };
}

function entryMadeBy(
  definer: BoundStatement,
  name: TableName,
  lineage: StatementLineage | undefined,
  reader: BoundStatement | undefined,
): CatalogEntry {
  return {
    schema: (lineage && schemaOfVariant(name, [lineage])) ?? UNKNOWN_SCHEMA,
    defined: definer.source.path === reader?.source.path ? 'here' : 'elsewhere',
    isView: createsView(definer),
    through: NOTHING,
    passesWritesTo: isSameText(definer, reader) ? undefined : definer.roles[0]?.passesWritesTo,
  };
}

function createsView({ syntax: { body } }: BoundStatement): boolean {
  return body.kind === 'create' && body.object === 'view';
}

function isDefiner({ roles }: BoundStatement): boolean {
  return roles.some(({ kind }) => kind === 'define');
}

/** One CREATE may count as several statements, of which one fills the table. */
function isSameText({ source, syntax }: BoundStatement, other: BoundStatement | undefined): boolean {
  return source === other?.source && syntax.start === other.syntax.start;
}

function schemaOf(
  name: TableName,
  variants: readonly (readonly StatementLineage[])[],
  writers: readonly StatementLineage[],
): Schema {
  if (name.kind === 'variable') return schemaOfWrites(name, variants.flat().concat(writers), true);
  const [first, ...others] = variants
    .map((variant) => schemaOfVariant(name, variant))
    .filter((schema) => schema !== undefined);
  const declared = first && mergeVariants(first, others);
  if (writers.length === 0 || (declared && declared.openAt === undefined)) return declared ?? UNKNOWN_SCHEMA;

  // A pipeline owns its streaming tables, so their flows are all that ever fills them.
  const isOwned = !declared && variants.flat().some(({ definition }) => definition?.object === 'streaming table');
  const written = schemaOfWrites(name, writers, isOwned);
  if (!declared) return written;
  const added = written.columns.filter(({ key }) => !declared.absent.has(key));
  return { ...declared, columns: uniqueBy([...declared.columns, ...added], ({ key }) => key) };
}

function doubted(schema: Schema, doubt: Contributors['doubt']): Schema {
  if (!doubt) return schema;
  return { ...schema, openAt: doubt === 'other' ? 0 : (schema.openAt ?? schema.columns.length) };
}

/** With the watch that a statement kept on `a`, only what it looked at must be the same. */
export function sameEntry(a: CatalogEntry, b: CatalogEntry, watch?: SchemaWatch): boolean {
  return (
    a.defined === b.defined &&
    a.isView === b.isView &&
    a.passesWritesTo?.key === b.passesWritesTo?.key &&
    a.passesWritesTo?.text === b.passesWritesTo?.text &&
    a.referral?.kind === b.referral?.kind &&
    spelling(a.referral) === spelling(b.referral) &&
    (sameSchema(a.schema, b.schema) || watch?.isAnsweredAlikeBy(b.schema) === true) &&
    a.through.length === b.through.length &&
    a.through.every((statement, index) => statement === b.through[index])
  );
}

function spelling(referral: Referral | undefined): string | undefined {
  return referral?.names.map(({ key, text }) => key + text).join();
}
