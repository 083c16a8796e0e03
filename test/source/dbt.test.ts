import { describe, expect, it } from 'vitest';
import { workspace } from '../analysis/fixture';

const RAW = '--- raw.sql\nCREATE TABLE raw.orders (id INT, amount INT, method STRING, at TIMESTAMP);\n';
const ORDERS = "{{ source('raw', 'orders') }}";
const project = (files: string, settings = '') =>
  workspace(`--- dbt_project.yml\nname: shop\n${settings}\n${RAW}${files}`);
const model = (sql: string, files = '') => project(`--- models/m.sql\n${sql}\n${files}`);
const names = ({ service }: ReturnType<typeof workspace>) => [...service.graph().tables].map(({ name }) => name).sort();

describe('names', () => {
  it('follows ref and source, with or without Jinja in the model', () => {
    const w = project(
      `--- models/a.sql\nselect id from raw.orders;\n--- models/b.sql\nselect id from {{ ref('shop', "a") }}`,
    );
    expect([w.lineage('a'), w.lineage('b'), w.gaps()]).toEqual([['id: raw.orders.id'], ['id: a.id'], []]);
  });

  it('takes config from the project, YAML and the file, the nearest last', () => {
    const w = project(
      `--- models/marts/a.sql\n{% set n = 'fct' %}{{ config(alias=n ~ '_a') }} select id from ${ORDERS}
--- models/marts/b.sql\nselect id from {{ ref('a') }}
--- models/marts/off.sql\n{{ config(enabled=false) }} select 1
--- models/p.yml\nmodels:\n  - name: b\n    config: { database: prod, schema: other }`,
      'models:\n  shop:\n    marts:\n      +schema: gold',
    );
    expect(names(w)).toEqual(['gold.fct_a', 'prod.other.b', 'raw.orders']);
    expect(w.lineage('prod.other.b')).toEqual(['id: gold.fct_a.id']);
  });

  it("uses the project's generate_schema_name", () => {
    const macro =
      '{% macro generate_schema_name(custom, node) %} {{ custom | upper }}_{{ node.resource_type }} {% endmacro %}';
    expect(names(model("{{ config(schema='x') }} select 1 as a", `--- macros/n.sql\n${macro}`))).toContain('X_model.m');
  });

  it('does not let a CTE hide the model of the same name', () => {
    const w = model(
      "with a as (select amount as id from raw.orders) select x.id from {{ ref('a') }} x",
      '--- models/a.sql\nselect id from raw.orders',
    );
    expect([w.lineage('m'), w.gaps()]).toEqual([['id: a.id'], []]);
  });

  it.each(['postgresql', 'snowflake', 'bigquery', 'oracle'])('nor does it in %s', (dialect) => {
    const w = workspace(
      `--- dbt_project.yml\nname: shop\n--- models/a.sql\nselect id from src.orders
--- models/m.sql\nwith a as (select * from {{ ref('a') }}) select id from a`,
      { dialect },
    );
    expect(w.lineage('m').join().toLowerCase()).toBe('id: a.id');
  });

  it('tells versions apart', () => {
    const w = model(
      "select a.id, b.amount from {{ ref('d', v=1) }} a, {{ ref('d') }} b",
      `--- models/d_v1.sql\nselect id from raw.orders\n--- models/d.sql\nselect amount from raw.orders
--- models/p.yml\nmodels:\n  - name: d\n    versions: [{ v: 1 }, { v: 2 }]`,
    );
    expect(w.lineage('m')).toEqual(['id: d_v1.id', 'amount: d_v2.amount']);
  });

  it('fills in variables, and keeps the identity of those with no value', () => {
    const w = project(
      "--- models/m.sql\nselect x from {{ var('db') }}.{{ env_var('HOME') }}.{{ var('t', 'events') }}",
      'vars: { db: lake }',
    );
    expect(w.lineage('m')).toEqual(['x: lake.${HOME}.events.x']);
  });

  it('picks the Databricks twin of a model', () => {
    const w = project(
      `--- models/a/m.sql\n{{ config(enabled=target.type == 'snowflake') }} select amount from raw.orders
--- models/b/m.sql\n{{ config(enabled=target.type == 'databricks') }} select id from raw.orders`,
    );
    expect(w.lineage('m')).toEqual(['id: raw.orders.id']);
  });
});

describe('templates', () => {
  it.each([
    ["{% for m in ['a', 'b'] %}amount as {{ m }}{{ ',' if not loop.last }}{% endfor %}", ['a', 'b']],
    ["{% for k, v in {'x': {'to': 'y'}}.items() %}amount as {{ k ~ v.to }}{% endfor %}", ['xy']],
    ['{% set c %} amount as a {% endset %}{{ c | trim }}', ['a']],
    ['amount as a {#- gone -#} b {{- 1 + 2 * 3 -}} c', ['ab7c']],
    ["amount as {{ 'A b'.lower() | replace(' ', '_') }}", ['a_b']],
    [
      "{% set l = [] %}{% for i in range(3) if i != 1 %}{% do l.append('amount as c' ~ i) %}{% endfor %}{{ l | join(', ') }}",
      ['c0', 'c2'],
    ],
    [
      '{% set n = namespace(v=0) %}{% for i in [1, 2] %}{% set n.v = n.v + i %}{% endfor %}amount as c{{ n.v }}',
      ['c3'],
    ],
    ['amount as {% raw %}`{{a}}`{% endraw %}', ['{{a}}']],
    ["{% if 'a' in ['b'] %}id{% elif none is none %}amount as a{% else %}id{% endif %}", ['a']],
    ["{{ dbt_utils.pivot('1', ['p', 'q'], then_value='amount') }}", ['p', 'q']],
    ["{{ dbt_utils.star(ref('x'), except=['id', 'method', 'at']) | trim }}", ['amount']],
    [
      "{{ dbt_utils.generate_surrogate_key(['amount']) }} as k, {{ dbt.safe_cast('amount', dbt.type_int()) }} as c",
      ['k', 'c'],
    ],
  ])('renders %s', (list, columns) => {
    expect(model(`select ${list} from ${ORDERS}`).lineage('m')).toEqual(
      columns.map((name) => `${name}: raw.orders.amount`),
    );
  });

  it('reads no keyword given to a known macro as a column', () => {
    const calls = [
      "dbt.dateadd('day', 1, 'at')",
      "dbt.datediff('at', 'at', 'month')",
      "dbt.date_trunc('week', 'at')",
      "dbt.last_day('at', 'month')",
      `dbt.listagg('at', "','", 'order by at')`,
      "dbt_utils.safe_divide('at', 2)",
      "dbt_utils.surrogate_key('at', 'at')",
    ];
    const w = model(`select ${calls.map((call, index) => `{{ ${call} }} as c${index}`).join()} from ${ORDERS}`);
    expect([w.lineage('m'), w.findings()]).toEqual([calls.map((_, index) => `c${index}: raw.orders.at`), []]);
  });

  it('takes a date spine for no literal', () => {
    const w = model(`{{ config(schema='gold') }}{{ dbt_utils.date_spine('day', "date'2020-01-01'", 'current_date') }}`);
    expect([w.lineage('gold.m'), w.findings()]).toEqual([['date_day:'], []]);
  });

  it("expands the project's macros, through dispatch", () => {
    const w = model(
      `select {{ euros('amount') }} as e from ${ORDERS}`,
      `--- macros/e.sql\n{% macro euros(c) %}{{ return(adapter.dispatch('euros')(c)) }}{% endmacro %}
{% macro default__euros(c) %}id{% endmacro %}{% macro spark__euros(c, by=100) %}{{ c }} / {{ by }}{% endmacro %}`,
    );
    expect([w.lineage('m'), w.gaps()]).toEqual([['e: raw.orders.amount'], []]);
  });

  it.each([
    `select id, {{ p.f('day', 'amount') }} as x from ${ORDERS}`,
    `select id, {{ p.f() }} from ${ORDERS}`,
    `select id {{ p.f() }} from ${ORDERS}`,
    `select id from ${ORDERS} {{ p.f() }}`,
    `select id from ${ORDERS} where id in {{ p.f() }} and {{ p.g() }} {{ p.h() }}`,
    `select id from ${ORDERS} where id in ({{ p.f() }})`,
    `{{ p.f(relations=[source('raw', 'orders')]) }}`,
    `{{ p.f() }} select id from ${ORDERS}`,
    `with a as ({{ p.f(source('raw', 'orders')) }}) select id from a`,
    `with {{ p.f() }} a as (select id from ${ORDERS}) select id from a`,
    `select id from {{ p.f(source('raw', 'orders')) }} as t`,
    `select {{ p.f(source('raw', 'orders')) }} as id`,
    `select {% for c in p.f() %}amount as {{ c }},{% endfor %} id from ${ORDERS}`,
    `select id, {% for c in var('cs') %}amount as {{ c }}{{ ',' if not loop.last }}{% endfor %} from ${ORDERS}`,
    `select id, {{ ref( }} as x from ${ORDERS}`,
  ])('keeps the model and gives a gap for %s', (sql) => {
    const w = model(`{{ config(schema='gold') }}${sql}`);
    expect(new Set(w.gaps().map((gap) => gap.split(':')[0]))).toEqual(new Set(['unresolved']));
    expect([...w.findings('missing-column'), ...w.findings('gold-literal')]).toEqual([]);
    expect(w.service.impactOfDropping('raw.orders').consumers.map(({ table }) => table)).toContain('gold.m');
  });

  it('does not miss a column that a loop over unknown values may make', () => {
    const w = model(
      `select id, {% for c in p.f() %}amount as {{ c }}_sum,{% endfor %} method from ${ORDERS}`,
      "--- models/n.sql\nselect card_sum from {{ ref('m') }}",
    );
    expect(w.findings('missing-column')).toEqual([]);
  });

  it('takes the production branch, with a gap only if the other names something', () => {
    const w = model(`select {% if target.name == 'prod' %}id{% else %}amount{% endif %} from ${ORDERS}`);
    expect([w.lineage('m'), w.gaps().length]).toEqual([['id: raw.orders.id'], 1]);
    expect(model(`select id from ${ORDERS} {% if target.name != 'prod' %}limit 5{% endif %}`).gaps()).toEqual([]);
  });

  it('takes no variable for a hard-coded value', () => {
    const w = model(
      `{{ config(schema='gold') }} select id, '{{ var("d", "x") }}' as d, {{ var('n', 1) }} as n, 'k' as k from ${ORDERS}`,
    );
    expect(w.literals()).toEqual(["constant k = 'k'"]);
  });

  it.each([
    '{% for a in range(9999) %}{% for b in range(9999) %}{% endfor %}{% endfor %}',
    "{% set n = namespace(s='xx') %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
    '{% macro f() %}{{ f() }}{{ f() }}{% endmacro %}{{ f() }}',
    `{{ ${'('.repeat(20_000)} }}`,
  ])('stops at a limit (%#)', (sql) => {
    expect(model(sql).gaps()).toEqual([expect.stringMatching(/^limit:/)]);
  });
});

describe('incremental models', () => {
  const incremental = (sql: string) => model(`{{ config(materialized='incremental') }}\n${sql}`);

  it('counts the reads of the filter, and lets the model read itself', () => {
    const w = incremental(
      `select id, at as seen from ${ORDERS} {% if is_incremental() %}where amount > 0 and at > (select max(seen) from {{ this }}){% endif %}`,
    );
    expect([w.lineage('m'), w.findings()]).toEqual([['id: raw.orders.id', 'seen: raw.orders.at'], []]);
    expect(w.service.impactOfDropping('raw.orders.amount').consumers).toMatchObject([{ table: 'm', effect: 'breaks' }]);
  });

  it('counts both branches', () => {
    const w = incremental(`select {% if is_incremental() %}amount as x, at{% else %}id as x{% endif %} from ${ORDERS}`);
    expect([w.lineage('m'), w.findings()]).toEqual([['x: raw.orders.amount raw.orders.id'], []]);
  });

  it('may always read itself', () => {
    const w = incremental(`select id from ${ORDERS} union all select t.id from {{ this }} t`);
    expect(w.findings()).toEqual([]);
  });
});

describe('other resources', () => {
  it('reads the header of a seed', () => {
    const w = model("select * from {{ ref('codes') }}", '--- seeds/codes.csv\ncode,"long, name"\r\n1,2\n');
    expect([w.lineage('m'), w.gaps()]).toEqual([['code: codes.code', 'long, name: codes.long, name'], []]);
  });

  it.each([
    `--- snapshots/s.sql\n{% snapshot snap %}{{ config(target_schema='h', unique_key='id', updated_at='at') }} select * from ${ORDERS} {% endsnapshot %}`,
    "--- snapshots/s.yml\nsnapshots:\n  - name: snap\n    relation: source('raw', 'orders')\n    config: { schema: h, unique_key: id, updated_at: at }",
  ])('reads a snapshot (%#)', (file) => {
    const w = model("select id, dbt_valid_to from {{ ref('snap') }}", file);
    expect(w.lineage('h.snap')).toContain('dbt_valid_from: raw.orders.at');
    expect([w.lineage('m'), w.findings()]).toEqual([['id: h.snap.id', 'dbt_valid_to: h.snap.dbt_valid_to'], []]);
  });

  it('counts tests, exposures and Python models as consumers, and nothing that dbt generated', () => {
    const w = model(
      `select id from ${ORDERS}`,
      `--- tests/t.sql\nselect id from {{ ref('m') }}
--- models/py.py\ndef model(dbt, session):\n    return dbt.ref("m")
--- models/p.yml\nexposures:\n  - name: board\n    depends_on: [ref('m')]
--- target/run/m.sql\ncreate table copy as select * from m`,
    );
    const files = w.service.impactOfDropping('m').consumers.map(({ location }) => location.file);
    expect(files.sort()).toEqual(['models/p.yml', 'models/py.py', 'tests/t.sql']);
  });

  it("takes a source's listed columns as some of them", () => {
    const w = model(
      "select s.*, other, id.field from {{ source('app', 'users') }} s",
      '--- models/p.yml\nsources:\n  - name: app\n    database: lake\n    tables:\n      - name: users\n        identifier: u\n        columns: [{ name: id }]',
    );
    expect([w.lineage('m')?.[0], w.findings()]).toEqual(['id: lake.app.u.id', []]);
  });

  it('reads Jinja outside a project as a query, and leaves job parameters alone', () => {
    const w = workspace(
      "--- a.sql\nselect x from {{ ref('t') }}\n--- b.sql\ncreate table {{env}}.u as select x from t",
    );
    expect([names(w), w.gaps()]).toEqual([['${env}.u', 't'], []]);
  });
});

describe('the manifest and the catalog', () => {
  const raw = `select id,\n{{ p.f() }} as x\nfrom ${ORDERS}`;
  const node = {
    database: 'c',
    schema: 's',
    alias: 'm',
    raw_code: raw,
    compiled_code: 'select id,\namount as x\nfrom raw.orders',
  };
  const manifest = `--- target/manifest.json\n${JSON.stringify({ nodes: { 'model.shop.m': node } })}`;

  it('gives the name, and the SQL of an unchanged model', () => {
    const w = model(raw, manifest);
    expect([w.lineage('c.s.m'), w.gaps()]).toEqual([['id: raw.orders.id', 'x: raw.orders.amount'], []]);
  });

  it('keeps the name through an edit, until the config changes it', () => {
    expect(model(`select method from ${ORDERS}`, manifest).lineage('c.s.m')).toEqual(['method: raw.orders.method']);
    expect(names(model(`{{ config(alias='n') }}${raw}`, manifest))).toEqual(['n', 'raw.orders']);
  });

  it("gives a source's columns", () => {
    const catalog = {
      sources: { 'source.shop.app.users': { columns: { b: { index: 2 }, a: { index: 1, type: 'int' } } } },
    };
    const w = model(
      "select * from {{ source('app', 'users') }}",
      `--- models/p.yml\nsources: [{ name: app, tables: [{ name: users }] }]\n--- target/catalog.json\n${JSON.stringify(catalog)}`,
    );
    expect(w.lineage('m')?.slice(0, 2)).toEqual(['a: app.users.a', 'b: app.users.b']);
  });
});

describe('in the editor', () => {
  const files = (reader: string) => `--- models/a.sql\nselect amount as total from ${ORDERS}
--- models/p.yml\nmodels:\n  - name: a\n    description: All orders\n    columns:\n      - name: total\n        description: It's in cents
--- models/b.sql\n{# 😀 #}${reader}`;

  it('hovers the name in ref, and a column in a loop', () => {
    expect(project(files("select total from {{ ref('‸a') }}")).hover()).toContain('All orders');
    const loop = "select {% for i in [1, 2] %}to‸tal as t{{ i }},{% endfor %} 1 as one from {{ ref('a') }}";
    expect(project(files(loop)).hover()).toContain('in cents');
  });

  it('renames a column in SQL, in YAML and in the argument of a macro', () => {
    const w = project(files("select to‸tal as t, {{ dbt.hash('total') }} as h from {{ ref('a') }}"));
    const edits = w.service.rename(w.cursor.path, w.cursor.position, 'cents');
    expect(w.places(edits).sort()).toEqual([
      'models/a.sql:1 total',
      'models/b.sql:1 total',
      'models/b.sql:1 total',
      'models/p.yml:5 total',
    ]);
  });

  it('says that an unknown macro may use a column that it is given', () => {
    const w = model(`select {{ p.f('amount') }} as x from ${ORDERS}`);
    expect(w.service.impactOfDropping('raw.orders.amount').consumers).toMatchObject([
      { table: 'm', effect: 'possible' },
    ]);
  });

  it('says that a branch which was not followed may use a column', () => {
    const w = model(`select id from ${ORDERS} {% if target.name == 'dev' %}where amount > 0{% endif %}`);
    expect(w.service.impactOfDropping('raw.orders.amount').consumers).toMatchObject([
      { table: 'm', effect: 'possible' },
    ]);
  });

  it('follows an edit to an alias into the files that refer to it', () => {
    const w = project(files("select total from {{ ref('a') }}"));
    expect(w.lineage('b')).toEqual(['total: a.total']);
    w.service.setFile('models/a.sql', `{{ config(alias='z') }} select amount as total from ${ORDERS}`);
    expect(w.lineage('b')).toEqual(['total: z.total']);
  });
});

describe('columns that only the template uses', () => {
  it.each([
    [`{% set most = run_query('select max(amount) from raw.orders') %} select id from ${ORDERS}`, ['possible']],
    [`{% set most = run_query('select max(id) from raw.orders') %} select id from ${ORDERS}`, []],
    [`select {{ dbt_utils.star(source('raw', 'orders'), prefix='o_') }} from ${ORDERS}`, ['possible']],
    [
      `select {% for c in adapter.get_columns_in_relation(source('raw', 'orders')) %}{{ c.name }}, {% endfor %} id as n from ${ORDERS}`,
      ['possible'],
    ],
  ])('dropping amount under %s', (sql, effects) => {
    const { service, files, gaps } = model(sql);
    expect(gaps().join()).not.toContain('affixes');
    service.setBaseline('raw.sql', files.get('raw.sql') ?? '');
    service.setFile('raw.sql', 'CREATE TABLE raw.orders (id INT, method STRING, at TIMESTAMP);');
    expect(service.impact().consumers.map(({ effect }) => effect)).toEqual(effects);
  });
});

describe("the project's adapter", () => {
  const MACROS = `--- macros/f.sql\n{% macro f() %}{{ adapter.dispatch('f')() }}{% endmacro %}
    {% macro default__f() %}id{% endmacro %}{% macro spark__f() %}at{% endmacro %}{% macro postgres__f() %}amount{% endmacro %}`;
  const on = (type: string, sql: string) =>
    project(
      `--- profiles.yml\np: { outputs: { o: { type: ${type} } } }\n${MACROS}\n--- models/m.sql\n${sql}`,
      'profile: p',
    );

  it.each([
    ['databricks', 'at'],
    ['redshift', 'amount'],
    ['snowflake', 'id'],
  ])('%s dispatches to the macro that gives %s', (type, column) => {
    expect(on(type, 'select {{ f() }} as c from raw.orders').lineage('m')).toEqual([`c: raw.orders.${column}`]);
  });

  it('is the likely target.type', () => {
    const sql = "select {{ 'id' if target.type == 'snowflake' else 'amount' }} as c from raw.orders";
    expect(on('snowflake', sql).lineage('m')).toEqual(['c: raw.orders.id']);
  });
});

it.each([
  'select id from raw.orders {% if false %} where id > 0',
  'select id from raw.orders {% for c in [] %} where id > 0',
  'select id from raw.orders {# union all select amount from raw.orders',
  "{% set d = {'c': 'id'} %}{% do d.pop('c') %}select {{ d.get('c', 'amount') }} as c from raw.orders",
  "select {{ 'x_id_y'.split('_', maxsplit=1)[1] }} as c from raw.orders",
])('%s is a gap', (sql) => {
  expect(model(sql).gaps()).toEqual([expect.stringMatching(/^unresolved: /)]);
});

it.each([
  "{% set d = {'c': 'id'} %}{% do d.update(c='amount') %}select {{ d.c }} as c from raw.orders",
  "select {{ '' | default('amount', boolean=true) }} as c from raw.orders",
])('follows the named arguments in %s', (sql) => {
  expect(model(sql).lineage('m')).toEqual(['c: raw.orders.amount']);
});
