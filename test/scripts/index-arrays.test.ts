import { transformSync } from 'esbuild';
import ts from 'typescript';
import { expect, it } from 'vitest';
import { withIndexedArrays } from '../../scripts/index-arrays.mjs';

function indexed(text: string): string {
  const options = { strict: true, target: ts.ScriptTarget.ES2022, lib: ['lib.es2022.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => (path === 'sample.ts' ? text : readFile(path));
  const program = ts.createProgram(['sample.ts'], options, host);
  return withIndexedArrays(program.getSourceFile('sample.ts'), program.getTypeChecker());
}

const run = (text: string) => new Function(`${transformSync(text, { loader: 'ts' }).code}; return out`)();

const ARRAYS = `
const out: unknown[] = [];
const growing = [1, 2];
for (const item of growing) if (item < 9) growing.push(item * 3);
const later: (() => number)[] = [];
outer: for (const row of 'length' in growing ? [[1, 2], [3, 4], [5]] : [])
  for (const cell of row) {
    if (cell === 3) continue outer;
    later.push(() => cell);
  }
for (const {
  a,
  b = 7,
} of [{ a: 1 }, { a: 2, b: 3 }] as readonly { a: number; b?: number }[]) out.push(a + b); // a comment
const [first, [inner] = [0], third = 'none'] = [1, [2]] as [number, number[]?, string?];
out.push(growing, later.map((read) => read()), first, inner, third);`;

it('keeps what loops and patterns over arrays do, and the line of each', () => {
  const text = indexed(ARRAYS);
  expect(text).not.toMatch(/ of |const \[/);
  expect(run(text)).toEqual(run(ARRAYS));
  expect(text.split('\n').findIndex((line) => line.includes('a comment'))).toBe(13);
});

it('leaves alone whatever may not be an array, and patterns with a hole or a rest', () => {
  const text = `
    declare const either: Set<number> | number[], listed: Iterable<number>;
    for (const item of either);
    for (const item of listed);
    for (const letter of 'text');
    const [only] = new Set([1]);
    const [, second] = [1, 2];
    const [head, ...rest] = [1, 2];`;
  expect(indexed(text)).toBe(text);
});
