import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import type { Config } from '../model/config';
import { configSchema, type WrittenConfig } from './config-schema';

interface ConfigProblem {
  /** Counted from 1. */
  readonly line: number;
  readonly message: string;
}

/** The configuration that a YAML text holds, or the first thing wrong with it. */
export function validateConfig(text: string): { readonly config: Config } | ConfigProblem {
  const lines = new LineCounter();
  // Text pasted from a web page has no-break spaces, which YAML does not take for white space.
  const cleaned = text.replace(/\r\n?/g, '\n').replaceAll('\u00a0', ' ');
  const document = parseDocument(cleaned, {
    lineCounter: lines,
    prettyErrors: false,
    logLevel: 'error',
  });
  const problemAt = (offset: number, message: string): ConfigProblem => ({ line: lines.linePos(offset).line, message });

  const [syntaxError] = document.errors;
  if (syntaxError) return problemAt(syntaxError.pos[0], `This is not valid YAML: ${syntaxError.message}.`);

  let value: unknown;
  try {
    value = document.toJS();
  } catch (error) {
    // yaml throws this for an alias that is undefined or that expands without bound.
    if (!(error instanceof ReferenceError)) throw error;
    return problemAt(firstAliasOffset(document), 'Could not expand this alias. Quote a value that starts with *.');
  }

  const result = configSchema.safeParse(value ?? {});
  if (result.success) {
    const { variables, ...rest } = result.data;
    const config: Config = variables ? { ...rest, variables: asWritten(variables, document) } : rest;
    const withLines = <Entry>(key: string, entries: readonly Entry[]): Entry[] =>
      entries.map((entry, index) => ({
        ...entry,
        line: lines.linePos(offsetOf(document.contents, [key, index])).line - 1,
      }));
    const { expect, edges } = config;
    return {
      config: {
        ...config,
        ...(expect && { expect: withLines('expect', expect) }),
        ...(edges && { edges: withLines('edges', edges) }),
      },
    };
  }
  return result.error.issues
    .map((issue) => problemAt(offsetOf(document.contents, pathOf(issue)), explain(issue)))
    .reduce((first, problem) => (problem.line < first.line ? problem : first));
}

/** A number keeps its spelling: `007` and `1.10` may be parts of names. */
function asWritten(variables: NonNullable<WrittenConfig['variables']>, document: Document): Record<string, string> {
  return Object.fromEntries(
    Object.entries(variables).map(([name, value]) => {
      const node = document.getIn(['variables', name], true);
      return [name, (typeof value === 'number' && isScalar(node) ? node.source : undefined) ?? String(value)];
    }),
  );
}

function pathOf(issue: z.core.$ZodIssue): readonly PropertyKey[] {
  return issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
}

/** The schema words each message: a whole sentence for a key, and what it takes for a value. */
function explain(issue: z.core.$ZodIssue): string {
  if (issue.code === 'unrecognized_keys') return issue.message;
  const keys = issue.path.filter((part) => typeof part === 'string').join('.');
  const subject = typeof issue.path.at(-1) === 'number' ? `Each item of "${keys}"` : `"${keys}"`;
  return `${keys ? subject : 'The file'} must be ${issue.message}.`;
}

function firstAliasOffset(document: Document): number {
  let offset = 0;
  visit(document, {
    Alias(_, alias) {
      offset = startOf(alias);
      return visit.BREAK;
    },
  });
  return offset;
}

/** Where the key or item at `path` stands, or the nearest thing above it that is written out. */
function offsetOf(node: unknown, [step, ...rest]: readonly PropertyKey[]): number {
  if (isSeq(node) && typeof step === 'number') return offsetOf(node.items[step], rest);
  const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step) : undefined;
  if (!pair) return startOf(node);
  return rest.length > 0 ? offsetOf(pair.value, rest) : startOf(pair.key);
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : undefined) ?? 0;
}
