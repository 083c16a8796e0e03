import fc from 'fast-check';
import { expect, it } from 'vitest';
import { dbtProjectOf, findDbtProjects, readDbt } from '../../src/source/dbt';
import { MappedText } from '../../src/source/mapped-text';
import { SqlWriter } from '../../src/source/sql-writer';

const FILES = new Map(
  Object.entries({
    'dbt_project.yml': "name: shop\nvars: { cols: [a, b] }\nmodels:\n  shop:\n    +schema: \"{{ var('s', 'g') }}\"\n",
    'macros/f.sql': '{% macro f(c, n=2) -%} {{ c }} / {{ n }} {{ p.g(c) }}{%- endmacro %}',
    'models/m.sql': `{{ config(alias='é', x={'a': {'b': 1}}) }}{# 😀 #}\n{% set q %} '😀' {% endset -%}
select {% for c in var('cols') %}{{ c[:1] | upper }},{% endfor %} {{ q | trim }}, {{ f('x') }}, {% raw %}'{{'{% endraw %}
from {{ ref('codes') }} {% if is_incremental() %}, {{ this }}{% elif y %}z{% else %}, {{ source('app', 'u') }}{% endif %}`,
    'models/p.yml': `sources:\n  - name: app\n    tables: [{ name: "u", columns: [{ name: a b, description: 😀 }] }]
exposures:\n  - name: e\n    depends_on:\n      - ref('m')\n`,
    'seeds/codes.csv': '😀,"a ""b""", c\n1,2,3',
    'snapshots/s.sql': "{% snapshot s %}{{ config(unique_key='a') }}\nselect * from {{ ref('m') }}{% endsnapshot %}",
  }).map(([path, text]) => [path, text.replaceAll('\n', '\r\n')]),
);

/** The places that lie outside the file, or are said to be copied and are not. */
function faults(path: string, text: string) {
  const out = new SqlWriter();
  readDbt(
    path,
    MappedText.of(text),
    dbtProjectOf(findDbtProjects(new Map(FILES).set(path, text), new Map()), path),
    out,
  );
  const sql = out.finish();
  const letters = Array.from({ length: sql.text.length }, (_, start) => ({ start, end: start + 1 }));
  return [...letters, ...out.blocks, ...out.gaps].filter((span) => {
    const { start, end } = sql.origin(span);
    if (!(0 <= start && start <= end && end <= text.length && span.end <= sql.text.length)) return true;
    return sql.isCopied(span) && text.slice(start, end) !== sql.text.slice(span.start, span.end);
  });
}

it.each([...FILES])('maps %s back when it is cut short anywhere', (path, text) => {
  for (let length = 0; length <= text.length; length++) expect(faults(path, text.slice(0, length))).toEqual([]);
});

it('maps a mutated file back', () => {
  const insert = fc.constantFrom(
    '',
    '{{',
    '}}',
    '{%',
    '-%}',
    '{#',
    "'",
    '"',
    '(',
    ']',
    '\\',
    '\r',
    '😀',
    '|',
    ': ',
    '*a',
    '{% endfor %}',
  );
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(6), insert), { minLength: 1, maxLength: 4 });
  fc.assert(
    fc.property(fc.constantFrom(...FILES), edits, ([path, original], changes) => {
      const text = changes.reduce(
        (old, [at, removed, added]) =>
          old.slice(0, at % original.length) + added + old.slice((at % original.length) + removed),
        original,
      );
      expect(faults(path, text)).toEqual([]);
    }),
    { seed: 1, numRuns: Number(process.env.PROPERTY_RUNS ?? 500) },
  );
});
