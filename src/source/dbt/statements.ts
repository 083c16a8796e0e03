import { MappedText } from '../mapped-text';
import { sqlAt, type SqlWriter, stringLiteral, UNFOLLOWED } from '../sql-writer';
import { compiledSql } from './compiled';
import { Context, type Scope } from './context';
import { type Body, parseTemplate, type Template } from './jinja/template';
import { checkLength, type Dict, itemsOf, Relation, sqlName, stringOf, textOf } from './jinja/value';
import { settingText } from './naming';
import type { DbtNode } from './project';
import { type Query, renderQuery } from './query';
import { tableAt } from './spelling';
import { unfollowed } from './stand-in';

/** Writes the statements that one file's templates stand for. */
export class StatementWriter {
  private readonly top: MappedText;
  private readonly reported = new Set<string>();

  constructor(
    private readonly file: MappedText,
    private readonly scope: Scope,
    private readonly out: SqlWriter,
  ) {
    this.top = file.slice(0, 0);
  }

  /** A singular test or an analysis. */
  query(template: Template): void {
    this.write(MappedText.EMPTY, renderQuery(this.file, template, template, this.scope), '', '');
  }

  model(node: DbtNode, template: Template): void {
    const self = new Relation(node.table);
    const materialized = settingText(node.config, 'materialized') ?? 'view';
    const full = this.render(node, template, template, false);
    if (materialized === 'metric_view') {
      this.out.block(sqlAt(this.top)`CREATE OR REPLACE VIEW ${self.sql} WITH METRICS LANGUAGE YAML AS $$${full.sql}$$`);
      return;
    }
    const isView = materialized === 'view' || materialized === 'ephemeral';
    const create = this.top.replacedBy(
      isView
        ? `CREATE OR REPLACE VIEW ${self.sql} WITH SCHEMA EVOLUTION AS\n`
        : `CREATE OR REPLACE TABLE ${self.sql} AS\n`,
    );
    const later = full.askedIfIncremental ? this.render(node, template, template, true) : full;
    if (onlyAddsConditions(full.sql.text, later.sql.text)) this.write(create, later, '', self.sql);
    else {
      this.write(create, full, '', self.sql);
      // Like dbt, this takes the table's columns by name and ignores any others.
      const merge = this.top.replacedBy(`MERGE INTO ${self.sql} USING (\n`);
      this.write(merge, later, '\n) AS incremental ON false WHEN NOT MATCHED THEN INSERT *', self.sql);
    }
    this.hooks(node);
  }

  /** `name` is where the snapshot is named. */
  snapshot(node: DbtNode, name: MappedText, query: Query): void {
    const head = sqlAt(
      name,
    )`CREATE OR REPLACE TABLE ${tableAt(node.table, name)} AS SELECT *, ${snapshotColumns(node.config)} FROM (\n`;
    this.write(head, query, '\n) AS snapshot', new Relation(node.table).sql);
  }

  render(node: DbtNode, template: Template, body: Body, isIncremental: boolean): Query {
    const query = renderQuery(this.file, template, body, this.scope, new Relation(node.table), isIncremental);
    const compiled = query.isComplete || isIncremental ? undefined : compiledSql(this.file, node.recorded);
    return compiled ? { ...query, sql: compiled, gaps: [], unnamed: [] } : query;
  }

  /** A Python model, whose tables alone are followed. */
  python(node: DbtNode): void {
    const context = new Context(this.scope);
    for (const [, call = ''] of this.file.text.matchAll(/\bdbt\.((?:ref|source)\([^()]*\))/g))
      context.renderer.render(parseTemplate(`{{ ${call} }}`));
    const tables = context.relations.map(({ sql }) => sql);
    this.out.block(
      sqlAt(
        this.top,
      )`CREATE OR REPLACE TABLE ${new Relation(node.table).sql} AS SELECT * FROM ${unfollowed('a Python model', tables)}`,
    );
  }

  private hooks({ config, table }: DbtNode): void {
    const hooks = ['pre_hook', 'post_hook'].flatMap((key) => itemsOf(config.get(key)) ?? [config.get(key)]);
    const text = hooks.map((hook) => stringOf(hook instanceof Map ? hook.get('sql') : hook) ?? '').join('\n');
    if (!/\b(?:insert|merge|update|delete)\s|\b(?:add|drop|rename)\s+column/i.test(text)) return;
    this.out.gap(
      this.top.replacedBy(`${table.join('.')} ${text}`),
      'A hook of this model changes data or columns, and hooks are not followed.',
    );
  }

  private write(head: MappedText, query: Query, tail: string, owner: string): void {
    const end = this.file.slice(this.file.text.length);
    const body = query.sql.slice(0, query.sql.text.trimEnd().replace(/;$/, '').length);
    if (body.text === '' && head.text === '') return;
    const notes = this.notesOn(query, owner);
    // A comment counts as part of a statement only after the statement has begun.
    const needsBracket = notes.length > 0 && head.text === '';
    const open =
      query.unnamed.length > 0 ? this.dependencies(query.unnamed) : this.top.replacedBy(needsBracket ? '(' : '');
    const close = end.replacedBy(`${open.text === '' ? '' : '\n)'}${tail}`);
    const { start } = this.out.block(MappedText.join([head, open, ...notes.map(({ note }) => note), body, close]));
    let offset = start + head.text.length + open.text.length;
    for (const { note, message } of notes) {
      this.out.gapWithin({ start: offset, end: offset + note.text.length }, message);
      offset += note.text.length;
    }
  }

  /** A gap bears on the tables and columns that its text names, so each gets a comment that names them. */
  private notesOn({ gaps, named, sql }: Query, owner: string): { note: MappedText; message: string }[] {
    const tables = Array.from(sql.text.matchAll(/\b(?:from|join)\s+([\w.`]+)/gi), ([, name]) => name);
    const involved = [...new Set([owner, ...named, ...tables])].join(' ');
    return gaps.flatMap(({ start, end, message, text, takesAll }) => {
      const key = `${start} ${message}`;
      if (this.reported.has(key)) return [];
      this.reported.add(key);
      const words = `${involved} ${text}`.replace(/[^\p{L}\p{N}_]+/gu, ' ');
      checkLength(words.length * gaps.length);
      return [
        { note: this.file.slice(start, end).replacedBy(`/* ${words} ${takesAll ? 'select * ' : ''}*/`), message },
      ];
    });
  }

  /** An unused CTE gives the table edges, and touches no column. */
  private dependencies(relations: readonly Relation[]): MappedText {
    const tables = relations.map(({ parts, start, sql }) => {
      if (start === undefined) return this.top.replacedBy(`, TABLE(${sql})`);
      const name = this.file.slice(start, start + textOf(parts.at(-1)).length);
      return sqlAt(name)`, TABLE(${tableAt(parts, name)})`;
    });
    const label = stringLiteral('a dependency that only the template reads');
    return sqlAt(this.top)`WITH _dependencies AS (SELECT 1 FROM ${UNFOLLOWED}(${label}${MappedText.join(tables)})) (\n`;
  }
}

/** Whether the incremental query is the full one with filters put in, so that one statement can stand for both. */
function onlyAddsConditions(full: string, incremental: string): boolean {
  if (full === incremental) return true;
  const tokens = (sql: string): string[] =>
    sql
      .replace(/--.*/g, '')
      .toLowerCase()
      .match(/\w+|\S/g) ?? [];
  const wanted = tokens(full);
  let index = 0;
  let depth = 0;
  let isAdding = false;
  for (const token of tokens(incremental)) {
    if (depth === 0 && token === wanted[index]) {
      index++;
      isAdding = false;
      continue;
    }
    if (!isAdding && token !== 'where' && token !== 'and') return false;
    if (depth === 0 && token === 'union') return false;
    isAdding = true;
    depth += token === '(' ? 1 : token === ')' ? -1 : 0;
  }
  return index === wanted.length;
}

function snapshotColumns(config: Dict): string {
  const changedAt =
    (settingText(config, 'strategy') === 'check' ? undefined : settingText(config, 'updated_at')) ??
    'current_timestamp()';
  const keys = (itemsOf(config.get('unique_key')) ?? [config.get('unique_key')]).flatMap((key) => stringOf(key) ?? []);
  const columns = new Map([
    ['dbt_scd_id', `md5(concat_ws('|', ${[...keys, changedAt].join(', ')}))`],
    ['dbt_updated_at', changedAt],
    ['dbt_valid_from', changedAt],
    ['dbt_valid_to', `nullif(${changedAt}, ${changedAt})`],
  ]);
  if (settingText(config, 'hard_deletes') === 'new_record') columns.set('dbt_is_deleted', 'CAST(NULL AS STRING)');
  const names = config.get('snapshot_meta_column_names');
  return [...columns]
    .map(
      ([name, value]) =>
        `${value} AS ${sqlName((names instanceof Map ? settingText(names, name) : undefined) ?? name)}`,
    )
    .join(', ');
}
