import { describe, expect, it } from 'vitest';
import { expressionOf, ofKind, outline, queryOf, selectOf, statementOf, tablesOf } from './support';

describe('expressions', () => {
  it.each([
    ['a + b * c - d', '(mixed a (* b c) d)'],
    ['a OR b AND NOT c = d OR e', '(or a (and b (not (= c d))) e)'],
    ['-a::INT DIV (b + 1)', '(div (- (as INT a)) (+ b 1))'],
    ['a NOT BETWEEN 1 AND 2 AND b IS NOT DISTINCT FROM c', '(and (not between a 1 2) (is not distinct from b c))'],
    ["a NOT LIKE ANY ('x', 'y') OR b ILIKE c ESCAPE '!'", "(or (not like a 'x' 'y') (ilike b c))"],
    ['(a, b) IN (SELECT 1, 2) AND EXISTS (TABLE t)', '(and (in (tuple a b) <set>) <exists>)'],
    ['CASE a WHEN 1 THEN b ELSE c END', '(case a 1 b c)'],
    ['try_cast(a AS DECIMAL(9, 2))', '(as DECIMAL(9, 2) a)'],
    ["t.raw:items[*].sku['x y']::STRING", '(as STRING t.raw<json items>[*]<json sku><json x y>)'],
    ['f(a).b[i + 1]', '(f() a)<field b>[(+ i 1)]'],
    ['exists(a, x -> x > 1) OR reduce(a, (s, x) -> s)', '(or (exists() a (x -> (> x 1))) (reduce() a (s,x -> s)))'],
    ['Lib.F(n => 1) || struct(a AS b, c d, t.*)', '(|| (lib.f() n=1) (struct() b=a d=c t.*))'],
    ['extract(YEAR FROM d) + position(a IN b)', '(+ (extract() d) (position() a b))'],
    ["trim(BOTH 'x' FROM substring(a FROM 1 FOR 2))", "(trim() 'x' (substring() a 1 2))"],
    ['datediff(DAY, a, b) - datediff(day, b)', '(- (datediff() a b) (datediff() day b))'],
    ['count(DISTINCT a) FILTER (WHERE b) OVER (PARTITION BY c ROWS 2 PRECEDING)', '(count() a b c 2)'],
    ['listagg(a) WITHIN GROUP (ORDER BY b) || last(c IGNORE NULLS)', '(|| (listagg() a b) (last() c))'],
    ["current_date - INTERVAL '1-6' YEAR TO MONTH", "(- (current_date()) INTERVAL '1-6' YEAR TO MONTH)"],
    ['interval - 1 + INTERVAL ${n} DAYS', '(mixed interval 1 (interval :n))'],
    [':a + ? + ${b.c} + $d + ${e}.f', '(+ :a : :b.c :d ${e}.f)'],
    ["IDENTIFIER('Abs')(a)", '(abs() a)'],
  ])('%s', (sql, expected) => {
    expect(outline(expressionOf(sql))).toBe(expected);
  });
});

describe('queries', () => {
  it('binds INTERSECT tighter than UNION, and ORDER BY to the whole', () => {
    expect(queryOf('SELECT 1 UNION SELECT 2 INTERSECT SELECT 3 EXCEPT SELECT 4 ORDER BY 1')).toMatchObject({
      kind: 'ordered',
      query: {
        first: { kind: 'select' },
        rest: [{ operator: 'union', query: { rest: [{ operator: 'intersect' }] } }, { operator: 'except' }],
      },
    });
  });

  it('keeps joins, commas and lateral views in one list', () => {
    const { from } = selectOf('SELECT 1 FROM a, b LEFT ANTI JOIN c USING (k) LATERAL VIEW explode(x) e AS y');
    expect(ofKind(from, 'joined').extensions).toMatchObject([
      { type: 'cross' },
      { type: 'anti', using: [{ key: 'k' }] },
      {
        type: 'cross',
        relation: { call: { name: 'explode' }, alias: { name: { key: 'e' }, columns: [{ key: 'y' }] } },
      },
    ]);
  });

  it('flattens grouping sets', () => {
    expect(selectOf('SELECT 1 GROUP BY a, CUBE (b, (c, d))').groupBy?.map(outline)).toEqual(['a', 'b', 'c', 'd']);
    expect(selectOf('SELECT 1 GROUP BY ALL').groupBy).toEqual([]);
  });

  it('tells a path from a schema that is named like a format', () => {
    expect(selectOf('SELECT * FROM delta.`/lake/t`').from).toMatchObject({ kind: 'file', path: '/lake/t' });
    expect(selectOf('SELECT * FROM delta.`t`').from).toMatchObject({ kind: 'table' });
  });

  it('reads the stages of a pipe', () => {
    const { stages } = ofKind(queryOf('FROM t |> WHERE a |> AGGREGATE sum(a) GROUP BY b |> CROSS JOIN u'), 'pipe');
    expect(stages.map(({ kind }) => kind)).toEqual(['filter', 'aggregate', 'extension']);
  });

  it('lists the tables and functions of a statement', () => {
    const statement = statementOf('WITH c AS (TABLE s.a) SELECT f(F(x)), (SELECT 1 FROM STREAM(b)) FROM c, range(3)');
    expect(tablesOf(statement)).toEqual(['s.a', 'b', 'c']);
    expect(statement.functions).toEqual(['f', 'range']);
  });
});
