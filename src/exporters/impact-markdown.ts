import { EFFECT_HEADINGS } from '../model/effect-headings';
import {
  type ChangeReport,
  type ConsumerReport,
  EFFECTS,
  type GapReport,
  type ImpactReport,
  type LiteralReport,
} from '../model/impact-report';
import { fileAndLine } from '../model/location';
import { count, listOf } from '../model/text';
import { impactMermaid } from './impact-mermaid';
import { impactSummary } from './impact-summary';
import { code, escaped } from './markdown-text';

/** Seven lists of this length, the graph and the basis stay under GitHub's limit of 65,536 characters a comment. */
const LONGEST_LIST = 6000;
const LONGEST_BASIS = 1500;
const MOST_NAMES = 5;

/** The report for a pull request. The limits of the evidence come first, so that nobody reads the rest without them. */
export function impactMarkdown(report: ImpactReport): string {
  const { changes, consumers, literals, gaps, basis } = report;
  const blocks = [
    ['## Lineage impact'],
    [`**${impactSummary(report)}** ${escaped(basis, LONGEST_BASIS)}`],
    section('What could not be analysed', gaps, gapItem),
    section('What changed', changes, changeItem),
    ...EFFECTS.map((effect) =>
      section(
        EFFECT_HEADINGS[effect],
        consumers.filter((consumer) => consumer.effect === effect),
        consumerItem,
      ),
    ),
    impactMermaid(report),
    section('New hard-coded values in gold', literals, literalItem),
  ];
  return `${blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n')}\n`;
}

function section<Item>(heading: string, items: readonly Item[], describe: (item: Item) => string): string[] {
  if (items.length === 0) return [];
  const lines: string[] = [];
  let length = 0;
  for (const item of items) {
    const line = `- ${describe(item)}`;
    length += line.length + 1;
    if (length > LONGEST_LIST) break;
    lines.push(line);
  }
  const left = items.length - lines.length;
  if (left > 0) lines.push(`- ${count(left, 'more', 'more')}, which \`lineage-lens impact\` lists`);
  return [`### ${heading}`, '', ...lines];
}

function changeItem({ description, location, feeds }: ChangeReport): string {
  const place = location ? ` (${code(fileAndLine(location))})` : '';
  return escaped(description) + place + (feeds.length > 0 ? `. It feeds ${names(feeds)}` : '');
}

function consumerItem({ table, name, reason, places, acknowledged, origins }: ConsumerReport): string {
  if (origins) return `${code(name)}, outside this code: ${escaped(reason, LONGEST_BASIS)}${excuse(acknowledged)}`;
  const where = names([...new Set(places.map(fileAndLine))]);
  return `${table === null ? 'A query' : code(table)} at ${where}: ${escaped(reason)}${excuse(acknowledged)}`;
}

function literalItem({ table, column, text, location, acknowledged, reason }: LiteralReport): string {
  const ending = excuse(acknowledged ? (reason ?? '') : undefined);
  return `${code(`${table}.${column}`)} = ${code(text)} (${code(fileAndLine(location))})${ending}`;
}

function gapItem({ location, message }: GapReport): string {
  return `${code(fileAndLine(location))}: ${escaped(message)}`;
}

function excuse(reason: string | undefined): string {
  if (reason === undefined) return '';
  return reason ? `. **Acknowledged:** ${escaped(reason)}` : '. **Acknowledged**';
}

function names(items: readonly string[]): string {
  return listOf(items.map(code), MOST_NAMES);
}
