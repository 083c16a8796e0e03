// Which table a name means: the search path, synonyms and a pipeline's views all have a say.
import type { TableReference } from '../../model/lineage';
import type { TableName } from '../../model/table-name';
import { listOf } from '../../model/text';
import type { ObjectName } from '../../syntax/ast';
import { namePipelineView, nameTable, otherNames } from '../bind/naming';
import { doubtAbout } from '../bind/temporaries';
import type { CatalogEntry } from '../catalog';
import type { Resolution } from '../resolution';

export const UNNAMED_TABLE = 'The name of this table is only known at run time.';

export interface FoundTable {
  readonly name: TableName;
  readonly entry: CatalogEntry;
}

/** Looks a name up and records the reference. A name that is only known at run time is a gap. */
export function findTable(written: ObjectName, role: TableReference['role'], run: Resolution): FoundTable | undefined {
  const name = settledName(written, run);
  if (!name) {
    reportUnnamed(written, run);
    return undefined;
  }
  const doubt = doubtAbout(written, role === 'write', run.environment);
  if (doubt) run.gap(written, doubt);
  const table = throughSynonyms({ name, entry: run.lookUp(name) }, written, run);
  if (!table) return undefined;
  if (run.environment.fallbacks && !isKnown(table.entry)) doubtSchema(written, name, run);
  const chosen = (role === 'read' ? pipelineView(written, table, run) : undefined) ?? table;
  if (chosen.entry.referral)
    for (const match of chosen.entry.referral.names) run.referToTable(match, written, role, true);
  else run.referToTable(chosen.name, written, role, table.name !== name);
  return chosen;
}

/** Of the tables that a name may mean, the first that is known, or else the very first. */
export function settledName(written: ObjectName, run: Resolution): TableName | undefined {
  const name = nameTable(written, run.environment);
  if (name?.kind === 'table' && written.parts.length === 1 && hasCallersRights(run)) return undefined;
  const others = otherNames(written, run.environment);
  return name && others.length > 0 ? firstKnown([name, ...others], run) : name;
}

function hasCallersRights(run: Resolution): boolean {
  const { callersRights } = run.environment;
  return callersRights !== undefined && run.lookUp(callersRights).defined !== 'nowhere';
}

function firstKnown(names: readonly TableName[], run: Resolution): TableName | undefined {
  return names.find((name) => isKnown(run.lookUp(name))) ?? names[0];
}

function isKnown({ defined, referral }: CatalogEntry): boolean {
  return defined !== 'nowhere' || referral !== undefined;
}

export function reportUnnamed(written: ObjectName, run: Resolution): void {
  const [word] = written.parts;
  if (!word) run.gap(written, UNNAMED_TABLE);
  else
    run.hiddenName(
      written,
      `This routine runs with its caller's rights, so which ${word.text} this is depends on who calls it.`,
    );
}

function doubtSchema(written: ObjectName, name: TableName, run: Resolution): void {
  const { fallbacks = [], dialect } = run.environment;
  const others = fallbacks.filter(({ key }) => key !== dialect.semantics.defaultSchema).map(({ text }) => text);
  if (written.parts.length === 1 && others.length > 0)
    run.hiddenName(
      written,
      `This is taken to be ${name.text}, but the search path would also find it in ${listOf(others, 4, 'or')}.`,
    );
}

function throughSynonyms(start: FoundTable, written: ObjectName, run: Resolution): FoundTable | undefined {
  const chain: string[] = [];
  let table = start;
  for (let { referral } = table.entry; referral && referral.kind !== 'wildcard'; { referral } = table.entry) {
    if (chain.includes(table.name.key)) {
      run.hiddenName(written, `The synonym ${start.name.text} leads round in a loop, and to no table.`);
      return undefined;
    }
    chain.push(table.name.key);
    const name = firstKnown(referral.names, run) as TableName;
    if (referral.kind === 'disputed synonym')
      run.gap(written, `The synonym ${table.name.text} has several definitions. The one for ${name.text} is followed.`);
    table = { name, entry: run.lookUp(name) };
  }
  return table;
}

/** A view of this file hides a table of its name; another file's view only stands in for an undefined table. */
function pipelineView(written: ObjectName, table: FoundTable, run: Resolution): FoundTable | undefined {
  const name = table.name.kind === 'table' ? namePipelineView(written, run.environment) : undefined;
  if (!name) return undefined;
  const entry = run.lookUp(name);
  const wins = entry.defined === 'here' || (entry.defined === 'elsewhere' && table.entry.defined === 'nowhere');
  return wins ? { name, entry } : undefined;
}
