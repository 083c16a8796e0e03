import { readFileSync } from 'node:fs';
import ts from 'typescript';

/** The strings that these test files hold, so that whatever a test teaches a reader is fuzzed too. */
export function stringsIn(...tests: string[]): string[] {
  const found = new Set<string>();
  const visit = (node: ts.Node): void => {
    if (ts.isStringLiteralLike(node)) found.add(node.text);
    else if (ts.isTemplateExpression(node))
      found.add([node.head, ...node.templateSpans.map(({ literal }) => literal)].map(({ text }) => text).join('x'));
    ts.forEachChild(node, visit);
  };
  for (const test of tests)
    visit(ts.createSourceFile(test, readFileSync(`test/${test}.ts`, 'utf8'), ts.ScriptTarget.Latest));
  return [...found].flatMap((text) => text.split(/^[ \t]*--- .+\n/m)).filter((text) => text.length > 15);
}

/** A long string is a list, with one statement a line. */
export function sqlIn(...tests: string[]): string[] {
  return stringsIn(...tests)
    .flatMap((text) => (text.length > 700 ? text.split(/\n\s*/) : text))
    .filter((text) => /[A-Z]{3}\s/.test(text));
}

export function example(path: string): string {
  return readFileSync(`examples/warehouse/${path}`, 'utf8');
}
