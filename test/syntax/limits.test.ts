import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { MAX_NESTING } from '../../src/syntax/parse';
import { SOUND } from './samples';
import { expressionOf, ofKind, queryOf, script, statementOf } from './support';

function repeated(text: string, count: number, separator: string): string {
  return Array<string>(count).fill(text).join(separator);
}

describe('long chains are flat', () => {
  it.each([' OR ', ' + '])('10,000 terms joined by%s', (operator) => {
    expect(ofKind(expressionOf(repeated('a', 10_000, operator)), 'operation').operands).toHaveLength(10_000);
  });

  it('2,000 branches', () => {
    expect(ofKind(queryOf(repeated('SELECT 1', 2000, ' UNION ALL ')), 'set-operation').rest).toHaveLength(1999);
  });

  it('50,000 rows, and 200,000 members', () => {
    expect(ofKind(queryOf(`VALUES ${repeated("(1, 'a')", 50_000, ',')}`), 'values').rows).toHaveLength(50_000);
    statementOf(`SELECT a IN (${repeated('1', 200_000, ',')})`);
  });
});

describe.each([
  ['SELECT ', '(', '1', ')'],
  ['', '(', 'SELECT 1', ')'],
  ['SELECT ', '(SELECT ', '1', ')'],
  ['', 'SELECT * FROM (', 'SELECT 1', ') t'],
  ['', 'SELECT 1 WHERE a OR b AND c IN (', 'SELECT 1', ')'],
  ['', 'WITH c AS (', 'SELECT 1', ') TABLE c'],
  ['SELECT ', 'CASE WHEN a THEN 1 ELSE ', '1', ' END'],
  ['SELECT ', 'f(1 + ', '1', ')'],
  ['SELECT ', 'NOT ', 'a', ''],
  ['SELECT ', 'x -> ', 'a', ''],
  ['SELECT a', '', '', '::INT'],
  ['SELECT a::', 'ARRAY<', 'INT', '>'],
  ['', 'BEGIN ', 'SELECT 1', ' \nEND'],
])('nesting of %s%s%s%s', (head, opening, core, closing) => {
  const nested = (depth: number): string => head + opening.repeat(depth) + core + closing.repeat(depth);

  it('is followed up to the limit', () => {
    statementOf(nested(MAX_NESTING - 2));
  });

  it('is a limit error past it, for that statement alone', () => {
    for (const depth of [MAX_NESTING + 1, 20_000]) {
      const { statements, errors } = script(`SELECT 1; ${nested(depth)}`);
      expect(errors.map(({ kind }) => kind)).toContain('limit');
      expect(statements[0]?.broken).toBe(false);
    }
  });
});

describe('any text', () => {
  function badSpans(node: unknown, length: number): unknown[] {
    if (typeof node !== 'object' || node === null) return [];
    const { start = 0, end = 0 } = node as { start?: number; end?: number };
    const inner = Object.values(node).flatMap((child) => badSpans(child, length));
    return 0 <= start && start <= end && end <= length ? inner : [node];
  }

  function check(sql: string): void {
    const parsed = script(sql);
    expect(badSpans(parsed, sql.length), sql).toEqual([]);
    if (JSON.stringify(parsed).includes('"kind":"missing"')) expect(parsed.errors, sql).not.toEqual([]);
  }

  const options = { seed: 7, numRuns: 2000 };
  const pieces = [...new Set(SOUND.flatMap((sql) => sql.split(' '))), ...'\'"`;()\n$\\', '/*', '--', '${', '😀'];
  const piece = fc.constantFrom(...pieces);

  it('parses when cut short at any character', () => {
    for (const sql of SOUND) for (let end = 0; end < sql.length; end++) check(sql.slice(0, end));
  });

  it('parses after a mutation', () => {
    const mutant = fc.tuple(fc.constantFrom(...SOUND), fc.nat(), fc.nat(12), piece).map(([sql, at, cut, added]) => {
      const start = at % sql.length;
      return `${sql.slice(0, start)} ${added}${sql.slice(start + cut)}`;
    });
    fc.assert(fc.property(mutant, check), options);
  });

  it('parses when it is random', () => {
    const words = fc.array(piece, { maxLength: 30 }).map((list) => list.join(' '));
    fc.assert(fc.property(fc.oneof(words, fc.string({ unit: 'binary' })), check), options);
  });
});
