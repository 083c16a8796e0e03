import { MappedText } from '../mapped-text';
import { MORE_COLUMNS, sqlAt, type SqlWriter, stringLiteral, UNFOLLOWED } from '../sql-writer';
import { asText, parseYaml, yaml } from '../yaml';
import { Context } from './context';
import { parseTemplate } from './jinja/template';
import { Relation } from './jinja/value';
import type { DbtProject } from './project';
import { columnAt, commaSeparated, nameAt, tableAt } from './spelling';
import { StatementWriter } from './statements';

const SECTIONS = ['models', 'seeds', 'snapshots', 'sources', 'exposures'];

/** Writes what a properties file says about tables. Returns false if it is not one. */
export function writeProperties(path: string, file: MappedText, project: DbtProject, out: SqlWriter): boolean {
  const { contents } = parseYaml(file.text);
  if (SECTIONS.every((section) => entries(contents, section).length === 0)) return false;
  const writer = new PropertiesWriter(path, file, project, out);
  for (const source of entries(contents, 'sources'))
    for (const table of entries(source, 'tables')) writer.source(source, table);
  for (const section of ['models', 'seeds', 'snapshots'])
    for (const entry of entries(contents, section)) writer.node(entry);
  for (const exposure of entries(contents, 'exposures')) writer.exposure(exposure);
  return true;
}

function child(node: unknown, key: string): unknown {
  return yaml().isMap(node) ? node.get(key, true) : undefined;
}

function entries(node: unknown, key: string): readonly unknown[] {
  const list = child(node, key);
  return yaml().isSeq(list) ? list.items : [];
}

class PropertiesWriter {
  constructor(
    private readonly path: string,
    private readonly file: MappedText,
    private readonly project: DbtProject,
    private readonly out: SqlWriter,
  ) {}

  source(source: unknown, entry: unknown): void {
    const group = this.text(child(source, 'name'))?.text ?? '';
    const name = this.text(child(entry, 'name'));
    const parts = name && this.project.source(group, name.text);
    if (!parts) return;
    const table = tableAt(parts, this.text(child(entry, 'identifier')) ?? name);
    const columns = new Map<string, MappedText>();
    for (const { name: column, type } of this.project.artifacts.sourceColumns(group, name.text)) {
      columns.set(column.toLowerCase(), columnAt(name.replacedBy(column), type));
    }
    for (const [column, details] of this.columns(entry)) {
      columns.set(column.text.toLowerCase(), columnAt(column, this.text(child(details, 'data_type'))?.text));
    }
    // YAML seldom lists every column, and nothing says whether the catalog is still complete.
    if (columns.size > 0)
      this.out.block(sqlAt(name)`CREATE TABLE ${table} (${commaSeparated([...columns.values()])}, ${MORE_COLUMNS})`);
    this.describe(parts, table, entry);
  }

  node(entry: unknown): void {
    const name = this.text(child(entry, 'name'));
    const node = name && this.project.node(name.text);
    if (!node || !this.project.nodesIn(node.path).includes(node)) return;
    const relation = this.text(child(entry, 'relation'));
    if (relation && node.path === this.path) {
      const sql = sqlAt(relation)`SELECT * FROM ${this.tables(relation)[0] ?? relation}`;
      const query = {
        sql,
        gaps: [],
        named: new Set<string>(),
        unnamed: [],
        isComplete: true,
        askedIfIncremental: false,
      };
      new StatementWriter(this.file, this.project, this.out).snapshot(node, name, query);
    }
    // A version may leave out any of the columns that are listed for the model.
    this.describe(node.table, tableAt(node.table, name), entry, node.version === undefined);
  }

  exposure(entry: unknown): void {
    const name = this.text(child(entry, 'name'));
    const tables = entries(entry, 'depends_on').flatMap((item) => this.tables(this.text(item)));
    if (!name || tables.length === 0) return;
    const reads = commaSeparated(tables.map((table) => sqlAt(table)`TABLE(${table})`));
    this.out.block(sqlAt(name)`SELECT * FROM ${UNFOLLOWED}(${stringLiteral(`the exposure ${name.text}`)}, ${reads})`);
  }

  private describe(parts: readonly string[], table: MappedText, entry: unknown, withColumns = true): void {
    const comment = (node: unknown): string | undefined => {
      const text = this.text(child(node, 'description'))?.text.trim();
      return text ? stringLiteral(text) : undefined;
    };
    const description = comment(entry);
    if (description) this.out.block(sqlAt(table)`COMMENT ON TABLE ${table} IS ${description}`);
    for (const [column, details] of withColumns ? this.columns(entry) : []) {
      this.out.block(
        sqlAt(column)`COMMENT ON COLUMN ${new Relation(parts).sql}.${nameAt(column)} IS ${comment(details) ?? 'NULL'}`,
      );
    }
  }

  /** Without a struct's fields. */
  private columns(entry: unknown): [MappedText, unknown][] {
    return entries(entry, 'columns').flatMap((column): [MappedText, unknown][] => {
      const name = this.text(child(column, 'name'));
      return name && !/[.{`]/.test(name.text) ? [[name, column]] : [];
    });
  }

  /** The tables that a bare `ref(…)` or `source(…)` names. */
  private tables(call: MappedText | undefined): MappedText[] {
    if (!call) return [];
    const context = new Context(this.project);
    const open = call.text.includes('{{') ? '' : '{{';
    context.renderer.render(parseTemplate(open ? `${open}${call.text} }}` : call.text));
    return context.relations.map(({ parts, start, sql }) =>
      start === undefined
        ? call.replacedBy(sql)
        : tableAt(parts, call.slice(start - open.length, start - open.length + (parts.at(-1)?.length ?? 0))),
    );
  }

  /** A scalar's value, copied if it is written letter for letter. */
  private text(node: unknown): MappedText | undefined {
    if (!yaml().isScalar(node) || !node.range) return undefined;
    const value = asText(node.value);
    if (!value) return undefined;
    const { length } = this.file.text;
    const written = this.file.slice(Math.min(node.range[0], length), Math.min(node.range[1], length));
    const start = written.text.indexOf(value);
    return start < 0 ? written.replacedBy(value) : written.slice(start, start + value.length);
  }
}
