import { itemsOf, type JsonNode, member, readJson, textOf } from './json';
import { MappedText } from './mapped-text';
import { withParameters } from './parameters';
import { sqlAt, type SqlWriter } from './sql-writer';

/** Each dataset of an AI/BI dashboard is a query that writes no table. */
export function readDashboard(file: MappedText, out: SqlWriter): void {
  for (const dataset of itemsOf(member(readJson(file, 'dashboard', out), 'datasets'))) {
    const [catalog, schema, asset] = ['catalog', 'schema', 'asset_name'].map((name) =>
      textOf(member(dataset, name), file),
    );
    const query = queryOf(member(dataset, 'queryLines') ?? member(dataset, 'query'), file);
    const sql = sqlAt(query.text === '' ? (asset ?? query) : query.slice(0, 0));
    const use = [
      catalog?.text ? sql`USE CATALOG \`${catalog}\`;` : MappedText.EMPTY,
      schema?.text ? sql`USE SCHEMA \`${schema}\`;` : MappedText.EMPTY,
    ];
    const body = asset?.text && query.text === '' ? sql`SELECT * FROM ${asset}` : withParameters(query);
    // A procedure's USE ends with it, as one dataset's defaults must.
    if (use.some(({ text }) => text !== ''))
      out.block(sql`CREATE PROCEDURE dataset() AS BEGIN ${MappedText.join(use)} ${body}\n; END`);
    else out.block(body);
  }
}

/** Some exports leave the line breaks out of the lines. */
function queryOf(node: JsonNode | undefined, file: MappedText): MappedText {
  const lines = node?.type === 'array' ? itemsOf(node).map((line) => textOf(line, file)) : [textOf(node, file)];
  if (lines.some(({ text }) => text.includes('\n'))) return MappedText.join(lines);
  return MappedText.join(lines.flatMap((line) => [line, line.slice(line.text.length).replacedBy('\n')]));
}
