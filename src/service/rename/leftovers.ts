import type { Table } from '../../graph/table';
import { consumersOutsideCode, lookalikesOf } from '../../impact';
import type { StatementLineage } from '../../model/lineage';
import type { Span } from '../../model/span';
import { describeSupport } from '../../model/support-text';
import { endsWithParts, type NamePart } from '../../model/table-name';
import { listOf } from '../../model/text';
import type { Workspace } from '../../workspace/workspace';
import { ruleNaming } from '../expectations';
import { refuse } from './edits';

const WORD = '(?:[\\p{L}\\p{N}_${}]+|`[^`]+`|"[^"]+")';
/** Strings and comments are matched only to be passed over. */
const NAMES = new RegExp(`'(?:[^'\\\\]|\\\\.)*'|--.*|/\\*[^]*?\\*/|(${WORD}(?:\\.${WORD})*)`, 'gu');
const OTHER_KINDS = new Set(['schema', 'database', 'catalog', 'volume', 'function', 'share', 'variable']);

/** Refuses if the table, or with a key its column, is named somewhere that a rename does not edit. */
export function requireNoLeftovers(workspace: Workspace, table: Table, key: string | undefined): void {
  const rule = ruleNaming(
    workspace,
    (column, name) => column.table.key === table.key && (key === undefined ? name.includes('.') : column.key === key),
  );
  if (rule !== undefined)
    refuse(`a rule under expect in lineage-lens.yml names ${rule}. Take it out first, and record it again afterwards`);

  requireNoLinks(workspace, table, key);
  for (const other of lookalikesOf(table.name, workspace.graph)) {
    const [statement] = other.statements;
    if (key === undefined || workspace.graph.columnsOf(other).has(key))
      refuse(`${other.name.text} may be the same table. Spell the two alike first`, statement);
  }
  for (const { statement, definition } of table.definitions) {
    for (const [name, value] of definition.properties) {
      const listed = /columns|cols/.test(name) ? value.toLowerCase().split(/[\s,`]+/) : [];
      if (key !== undefined && listed.includes(key.toLowerCase())) refuse(`the property ${name} names it`, statement);
    }
  }
  for (const statement of workspace.graph.allStatements()) {
    if (statement.passedOver && isLeftIn(statement, table, key))
      refuse('a statement that is not followed may name it. Edit that one by hand first', statement);
  }
}

function requireNoLinks({ graph }: Workspace, table: Table, key: string | undefined): void {
  const isNamed = (column: NamePart | undefined): boolean => key === undefined || column?.key === key.toLowerCase();
  const declared = [
    ...graph.evidence.into(table.key).filter(({ toColumn }) => isNamed(toColumn)),
    ...graph.evidence.outOf(table.key).filter(({ fromColumn }) => isNamed(fromColumn)),
  ].find(({ support }) => support.origin === 'manual');
  if (declared)
    refuse(
      `the edge from ${declared.from.text} to ${declared.to?.text ?? ''} in lineage-lens.yml names it. Take it out first, and declare it again afterwards`,
    );

  const outside = consumersOutsideCode([graph], table.name, key === undefined ? undefined : { name: key, key });
  const names = outside.map(({ table: target, runner }) => target?.name.text ?? runner?.name ?? '');
  const [support] = outside[0]?.supports ?? [];
  if (support)
    refuse(
      `${listOf(names, 3)} may use it from outside this code, and would be left behind (${names.length > 1 ? 'the first is ' : ''}${describeSupport(support)}). Rename it by hand, or remove a retired consumer with "lineage-lens forget"`,
    );
}

/** In any letter case, since to refuse too much is the lesser fault. */
function isLeftIn(statement: StatementLineage, table: Table, key: string | undefined): boolean {
  const parts = table.name.parts.map((part) => part.toLowerCase());
  const names = unboundNames(statement);
  const isTable = (name: readonly string[]): boolean =>
    name.length > 0 && (endsWithParts(parts, name) || endsWithParts(name, parts));
  const namesTable = names.some((name) => isTable(name) || isTable(name.slice(0, -1)));
  if (key === undefined) return namesTable;
  return (namesTable || table.statements.has(statement)) && names.some((name) => name.at(-1) === key.toLowerCase());
}

/** The dotted names in a statement's text that its lineage does not account for. */
export function unboundNames({ source, start, end, tables, references }: StatementLineage): string[][] {
  const bound: readonly Span[] = [...tables, ...references];
  const names: string[][] = [];
  let isOtherKind = false;
  for (const { 1: text, index } of source.sql.slice(start, end).matchAll(NAMES)) {
    const name = text?.replace(/[`"]/g, '').toLowerCase();
    if (name === undefined || ['if', 'not', 'exists'].includes(name)) continue;
    const isBound = bound.some((span) => span.start <= start + index && start + index < span.end);
    if (!isBound && !isOtherKind) names.push(name.split('.'));
    isOtherKind = OTHER_KINDS.has(name);
  }
  return names;
}
