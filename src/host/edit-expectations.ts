import { isDeepStrictEqual } from 'node:util';
import { isMap, isScalar, isSeq, type YAMLMap } from 'yaml';
import {
  addLines,
  addToList,
  closeYaml,
  endOfLine,
  indentAt,
  inline,
  openYaml,
  pairOf,
  rangeOf,
  scalar,
} from './yaml-splice';

export interface NewExpectation {
  readonly column: string;
  readonly rule: string;
  readonly sources: readonly string[];
}

interface Rules {
  readonly expect: readonly NewExpectation[];
}

const LINE_WIDTH = 100;

/**
 * A valid configuration's text with the rule added, or with its sources replaced if the column has one. Undefined if
 * that cannot be done without changing the rest.
 */
export function withExpectation(original: string, entry: NewExpectation): string | undefined {
  const { text, document, top, value } = openYaml(original);
  const before = value as { readonly expect?: readonly NewExpectation[] | null };
  const rules = before.expect ?? [];
  const index = rules.findIndex(({ column }) => plainName(column) === plainName(entry.column));
  const { column, rule, sources } = entry;
  const added = { column, rule, sources };

  const existing: unknown = document.getIn(['expect', index], true);
  const edited =
    index < 0
      ? addToList(text, top, 'expect', added, (indent) => blockItem(added, indent))
      : isMap(existing) && replaceSources(text, existing, sources);

  const expect = index < 0 ? [...rules, added] : rules.map((old, at) => (at === index ? { ...old, sources } : old));
  const isRight = (after: unknown): boolean => isDeepStrictEqual(sorted(after as Rules), sorted({ ...before, expect }));
  return edited ? closeYaml(original, edited, isRight) : undefined;
}

function replaceSources(text: string, rule: YAMLMap, sources: readonly string[]): string {
  const list = pairOf(rule, 'sources')?.value;
  const [start, end] = rangeOf(list);
  if (!isSeq(list) || list.flow || sources.length === 0) {
    const isBlock = isSeq(list) && !list.flow;
    return text.slice(0, start) + (isBlock ? `  ${inline(sources)}\n` : inline(sources)) + text.slice(end);
  }

  // The sources that stay keep their lines, and so their comments.
  const lacking = new Map(sources.map((source) => [plainName(source), source]));
  const lines = list.items.map((item) => {
    const [from, to] = rangeOf(item);
    const key = isScalar(item) ? plainName(String(item.value)) : '';
    const source = lacking.get(key);
    lacking.delete(key);
    return { from, to, source };
  });
  const indent = indentAt(text, start);
  let edited = text;
  if (lacking.size > 0) edited = addLines(text, end, blockList([...lacking.values()], indent));
  for (const { from, to, source } of lines.reverse()) {
    edited =
      source === undefined
        ? edited.slice(0, edited.lastIndexOf('\n', from) + 1) + edited.slice(endOfLine(edited, to) + 1)
        : edited.slice(0, from) + scalar(source) + edited.slice(to);
  }
  return edited;
}

function blockItem({ column, rule, sources }: NewExpectation, indent: string): string {
  const short = `${indent}  sources: ${inline(sources)}`;
  const list = short.length <= LINE_WIDTH ? short : `${indent}  sources:\n${blockList(sources, `${indent}    `)}`;
  return `${indent}- column: ${scalar(column)}\n${indent}  rule: ${scalar(rule)}\n${list}`;
}

function blockList(items: readonly string[], indent: string): string {
  return items.map((item) => `${indent}- ${scalar(item)}`).join('\n');
}

function plainName(name: string): string {
  return name.replaceAll('`', '').toLowerCase();
}

/** The order of a rule's sources means nothing. */
function sorted(config: Rules): object {
  return { ...config, expect: config.expect.map((rule) => ({ ...rule, sources: rule.sources.toSorted() })) };
}
