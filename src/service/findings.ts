import { groupLiterals, literalsWrittenBy, type WrittenLiteral } from '../graph/literals';
import { uniqueBy } from '../model/collections';
import { isWhole } from '../model/column';
import type { Finding } from '../model/finding';
import type { Gap } from '../model/gap';
import { compareLocations, fileAndLine, locate, type Location, type TextEdit } from '../model/location';
import { compareText, excerpt } from '../model/text';
import type { RuleResult } from '../rules';
import { acknowledgementsIn, acknowledgementText, acknowledges, lineAround } from '../model/acknowledgement';
import { anchorsOf } from '../rules/gold-literal';
import type { Workspace } from '../workspace/workspace';
import type { GapReport, LiteralReport, QuickFix } from './types';

export type FindingKey = Pick<Finding, 'rule' | 'location'>;

/** A loop or a template can put one piece of a file in several statements, and it is reported once. */
function oncePerPlace<Item extends { readonly location: Location }>(
  items: readonly Item[],
  textOf: (item: Item) => string,
): Item[] {
  return uniqueBy(
    items,
    (item) => `${fileAndLine(item.location)}:${item.location.range.start.character} ${textOf(item)}`,
  ).sort((a, b) => compareLocations(a.location, b.location) || compareText(textOf(a), textOf(b)));
}

export function findingsOf(results: readonly RuleResult[]): Finding[] {
  const findings = results.map(({ rule, severity, message, place, related = [] }) => ({
    rule,
    severity,
    message,
    location: locate(place),
    related: related.map((other) => ({ message: other.message, location: locate(other.place) })),
  }));
  return oncePerPlace(findings, ({ message }) => message);
}

export function matching(results: readonly RuleResult[], { rule, location }: FindingKey): RuleResult[] {
  return results.filter((result) => result.rule === rule && compareLocations(locate(result.place), location) === 0);
}

export function quickFixesOf(results: readonly RuleResult[]): QuickFix[] {
  return results.flatMap(({ fix }) =>
    fix ? [{ title: fix.title, location: locate(fix.place), newText: fix.newText }] : [],
  );
}

/** Puts the comment on a line of its own above the finding, or else just before it, where its line is not all SQL. */
export function acknowledgementEdit(
  workspace: Workspace,
  { rule, place }: RuleResult,
  reason: string,
): TextEdit | undefined {
  const source = workspace.file(place.source.path)?.source;
  const offset = source === place.source ? place.start : source?.offsetAt(locate(place).range.start);
  if (!source || offset === undefined || source.sql === '') return undefined;
  // The comment may end up in a Python string or a template, which these characters would change.
  const comment = acknowledgementText(rule, source.isPlain ? reason : reason.replace(/['"\\{}%*]/g, ''));
  const line = lineAround(source.sql, offset);
  const lineStart = source.locate({ start: line.start, end: line.start });
  if (
    (lineStart.cell ?? lineStart).range.start.character === 0 &&
    source.isVerbatim({ start: line.start, end: line.start + 1 })
  ) {
    const indent = /^[ \t]*/.exec(source.sql.slice(line.start, line.end))?.[0] ?? '';
    return { ...lineStart, newText: `${indent}${comment}${/\r\n?|\n/.exec(source.sql)?.[0] ?? '\n'}` };
  }
  const newText = `/*${comment.slice(2)} */ `;
  if (source.isVerbatim({ start: offset, end: offset + 1 }))
    return { ...source.locate({ start: offset, end: offset }), newText };
  // It starts with an escape or a placeholder, so the comment goes before the space that leads up to it.
  const before = offset - 1;
  return source.sql[before] === ' ' && source.isVerbatim({ start: before, end: offset })
    ? { ...source.locate({ start: before, end: before }), newText: ` ${newText.trimEnd()}` }
    : undefined;
}

export function reportGaps(gaps: readonly Gap[]): GapReport[] {
  const reports = gaps.map((gap) => ({ kind: gap.kind, message: gap.message, location: locate(gap) }));
  return oncePerPlace(reports, ({ message }) => message);
}

export function reportLiterals(workspace: Workspace, all: boolean, paths = workspace.paths()): LiteralReport[] {
  const { graph } = workspace;
  const reports = paths.flatMap((path) => {
    const file = workspace.file(path);
    const statements = workspace.statementsOf(path);
    const acknowledgements = file ? acknowledgementsIn(file.source, file.comments, statements) : [];
    return statements.flatMap((statement) => {
      const literals = literalsWrittenBy(graph, statement).filter(({ table }) => all || table.layer.layer === 'gold');
      const whole = groupLiterals(literals).flatMap((group) => {
        const anchors = acknowledgements.length > 0 ? anchorsOf(group) : [];
        const covering = acknowledgements.find((candidate) =>
          anchors.some((place) => acknowledges(candidate, 'gold-literal', place)),
        );
        return group.map((entry) => reportLiteral(entry, covering?.reason));
      });
      const partial = all ? literals.filter(({ literal }) => !isWhole(literal)) : [];
      return whole.concat(partial.map((entry) => reportLiteral(entry, undefined)));
    });
  });
  return oncePerPlace(reports, ({ table, column, text }) => `${table}.${column} ${text}`);
}

function reportLiteral({ table, column, literal }: WrittenLiteral, reason: string | undefined): LiteralReport {
  return {
    table: table.name.text,
    column: column?.name ?? '?',
    layer: table.layer.layer,
    text: excerpt(literal, 200),
    kind: literal.kind,
    acknowledged: reason !== undefined,
    reason,
    location: locate(literal),
  };
}
