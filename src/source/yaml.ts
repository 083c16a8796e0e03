import type * as Yaml from 'yaml';

let library: typeof Yaml | undefined;

/** Loaded on first use, so that a workspace with no YAML does not pay for it at start-up. */
export function yaml(): typeof Yaml {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- import() would make the analysis asynchronous
  return (library ??= require('yaml') as typeof Yaml);
}

/** With each node's range. Faults are in `errors`, and what could be read is still there. */
export function parseYaml(text: string): Yaml.Document.Parsed {
  // Each keeps its length, so ranges hold. YAML takes neither for white space, and editors put them there all the same.
  const cleaned = text.replace(/\r(?!\n)/g, '\n').replaceAll('\u00a0', ' ');
  const tokens = tokensOf(cleaned);
  const composer = new (yaml().Composer)({ uniqueKeys: false, merge: true, logLevel: 'silent' });
  const document = composer.compose(tokens ?? [], true, cleaned.length).next().value as Yaml.Document.Parsed;
  if (!tokens) {
    const message = `This YAML is nested more than ${MAX_DEPTH} levels deep, so it was not read.`;
    document.errors.push(new (yaml().YAMLParseError)([0, 1], 'RESOURCE_EXHAUSTION', message));
  }
  return document;
}

/** The library recurses, and V8 aborts the process if the stack runs out while it compiles a regular expression. */
const MAX_DEPTH = 200;

/** Undefined if the text is nested too deeply. */
function tokensOf(text: string): Yaml.CST.Token[] | undefined {
  const parser = new (yaml().Parser)();
  const tokens: Yaml.CST.Token[] = [];
  for (const lexeme of new (yaml().Lexer)().lex(text)) {
    tokens.push(...parser.next(lexeme));
    if (parser.stack.length > MAX_DEPTH) return undefined;
  }
  return [...tokens, ...parser.end()];
}

const MAX_REMEMBERED = 2000;
const remembered = new Map<string, unknown>();

/** As plain data, or undefined if it cannot be read. Remembered, since an edit to one file has all of them read again. */
export function yamlValue(text: string): unknown {
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  if (!remembered.has(text)) remembered.set(text, readValue(text));
  return remembered.get(text);
}

function readValue(text: string): unknown {
  try {
    return parseYaml(text).toJS();
  } catch {
    // Aliases that lead nowhere, or that multiply without bound.
    return undefined;
  }
}

export function asRecord(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Record<string, unknown>) : {};
}

export function asList(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string | undefined {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean'
    ? String(value)
    : undefined;
}
