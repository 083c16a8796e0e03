import type { Table } from '../../graph/table';
import type { Step } from '../../model/column';
import { dayOf } from '../../model/evidence';
import { placeIn } from '../../model/location';
import { count, listOf } from '../../model/text';
import { type Branch, originsRemark } from '../branches';
import { stepText } from '../computing-steps';
import { walkBranches } from '../walk-branches';
import { code, escaped, type Linker } from './markdown';

/** What can be read at a glance. The panel and the command line have the rest. */
const MAX_ROWS = 10;
const MAX_STEPS = 3;
const MAX_EXPRESSION = 70;

interface UpstreamSummary {
  readonly paragraphs: readonly string[];
  /** Every table on the way back, for the gaps that touch them. */
  readonly tables: readonly Table[];
}

/** The path back to the origins, and the hard-coded values met anywhere on it. */
export function summariseUpstream(steps: readonly Step[], sources: readonly Branch[], link: Linker): UpstreamSummary {
  const tables = new Set<Table>();
  const origins = new Map<string, Branch>();
  const literals: Branch[] = [];
  walkBranches(sources, Infinity, (branch, _, cut, children) => {
    if (branch.table) tables.add(branch.table);
    if (isWholeLiteral(branch)) literals.push(branch);
    if (branch.id !== undefined && !cut && children.every(({ kind }) => kind === 'literal'))
      origins.set(branch.id, branch);
  });

  const { rows, shown } = rowsOf(sources, link);
  const hidden = [...origins.values()].filter(({ id }) => !shown.has(id));
  const lines = [...stepLines(steps, link).map((line) => `- ${line}`), ...rows];
  const paragraphs = [
    ...(literals.length > 0 ? [hardCoded(carriedLiterals(sources), literals, link)] : []),
    ...(lines.length > 0 ? [`**Comes from**\n${lines.join('\n')}`] : []),
    ...(hidden.length > 0
      ? [
          `Further back: ${listOf(
            hidden.map((origin) => link.to(origin.name, origin.place())),
            3,
          )}`,
        ]
      : []),
  ];
  return { paragraphs, tables: [...tables] };
}

/** The nearest branches get the rows, breadth first; they are then listed as a tree. */
function rowsOf(
  sources: readonly Branch[],
  link: Linker,
): { readonly rows: string[]; readonly shown: ReadonlySet<string | undefined> } {
  const roots = sources.filter((branch) => branch.kind !== 'literal');
  const queue = roots.slice(0, MAX_ROWS);
  const shown = new Set<string | undefined>();
  const childrenOf = new Map<Branch, readonly Branch[]>();
  for (const branch of queue) {
    const children = shown.has(branch.id) ? [] : branch.children().filter(({ kind }) => kind !== 'literal');
    shown.add(branch.id);
    if (queue.length + children.length > MAX_ROWS) continue;
    childrenOf.set(branch, children);
    queue.push(...children);
  }

  const render = (branch: Branch, depth: number): string[] => {
    const children = childrenOf.get(branch);
    // An editor shows only a dozen lines of a hover, so a few origins go on their consumer's line.
    const isLast = children !== undefined && children.length <= 2 && children.every(isOrigin);
    const origins = isLast && children.length > 0 ? [children.map((child) => label(child, link)).join(', ')] : [];
    const chain = [label(branch, link), ...stepLines(branch.steps(), link, 1), ...origins].join(' ← ');
    const below = isLast ? [] : (children ?? []).flatMap((child) => render(child, depth + 1));
    return [`${'  '.repeat(depth)}- ${chain}${children ? '' : ' …'}`, ...below];
  };
  const isOrigin = (branch: Branch): boolean => childrenOf.get(branch)?.length === 0 && branch.steps().length === 0;
  const more = roots.length > MAX_ROWS ? [`- and ${roots.length - MAX_ROWS} more`] : [];
  const partial = sources.filter(({ kind, note }) => kind === 'literal' && (note === 'default' || note === 'case'));
  const fallbacks =
    partial.length > 0
      ? [`- in some cases ${listOf([...new Set(partial.map(({ name }) => code(name)))], 4, 'or')}`]
      : [];
  return { rows: [...roots.slice(0, MAX_ROWS).flatMap((root) => render(root, 0)), ...more, ...fallbacks], shown };
}

function label(branch: Branch, link: Linker): string {
  const isOutside = branch.table?.kind === 'external' && branch.table.writes.length === 0;
  const notes = [branch.note ?? (isOutside && !branch.isLinkOnly ? 'not defined here' : undefined)];
  if (branch.isLinkOnly) notes.push(originsRemark(branch));
  const note = notes.filter(Boolean).join('; ');
  return link.to(branch.name, branch.place()) + (note === '' ? '' : ` _(${escaped(note)})_`) + originsInBrief(branch);
}

/** For an edge of the code that other origins bear out. A hover has no room for all that they say. */
export function originsInBrief({ isLinkOnly, supports = [] }: Branch): string {
  const words = supports.map(({ origin, runs, lastSeen, stale }) =>
    [
      origin,
      ...(runs === undefined ? [] : [count(runs, 'run')]),
      ...(lastSeen === undefined ? [] : [`last ${dayOf(lastSeen)}`]),
      ...(stale === undefined ? [] : [`stale, since ${stale}`]),
    ].join(', '),
  );
  return isLinkOnly || words.length === 0 ? '' : ` _(also ${escaped([...new Set(words)].join('; '))})_`;
}

function stepLines(steps: readonly Step[], link: Linker, limit = MAX_STEPS): string[] {
  const lines = steps.slice(0, limit).map((step) => {
    const place = placeIn(step.dataset.source, step);
    const expression = code(stepText(step, step.expression, MAX_EXPRESSION));
    if (limit === 1) return expression;
    const { name } = step.dataset;
    return `${name === undefined ? '' : `${escaped(`${name}.${step.name}`)} ← `}${expression} ${link.line(place)}`;
  });
  const rest = steps.length - limit;
  return lines.map((line, index) =>
    rest > 0 && index === limit - 1 ? `${line} and ${count(rest, 'more step')}` : line,
  );
}

export function isWholeLiteral({ kind, note }: Branch): boolean {
  return kind === 'literal' && (note === 'row' || note === 'constant');
}

/** The literals that come out in the column itself, however many tables they pass through. */
function carriedLiterals(sources: readonly Branch[]): Branch[] {
  const unblended = (branches: readonly Branch[]): Branch[] =>
    branches
      .filter(({ blended }) => !blended)
      .map((branch) => ({ ...branch, children: () => unblended(branch.children()) }));
  const literals: Branch[] = [];
  walkBranches(unblended(sources), Infinity, (branch) => {
    if (isWholeLiteral(branch)) literals.push(branch);
  });
  return literals;
}

function hardCoded(carried: readonly Branch[], all: readonly Branch[], link: Linker): string {
  const literals = carried.length > 0 ? carried : all;
  const places = literals.map((literal, index) => {
    const place = index < 3 ? literal.place() : undefined;
    return place ? `${link.line(place)} (${code(literal.name)})` : '';
  });
  const subject =
    carried.length === 0
      ? 'It is computed from a value that is'
      : carried.length === 1
        ? 'One of its values is'
        : 'Some of its values are';
  return `⚠ ${subject} hard-coded at ${listOf(places, 3)}.`;
}
