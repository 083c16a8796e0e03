// A trace for other programs. Each form yields its lines a batch at a time, as the rows arrive.
import { stringify } from 'csv-stringify/sync';
import type { Column, Rows } from '../../connectors/postgres/session';
import { printableJson } from '../../model/printable';
import { asText, ONE_RECORD } from '../../model/spreadsheet';
import { nameOf, type Part, type Trace } from '../../trace';

const FORMAT_VERSION = 1;

export interface ReadPart extends Part {
  readonly rows: Rows;
}

export interface Answer {
  readonly trace: Trace;
  readonly parts: readonly ReadPart[];
  readonly basis: string;
}

/** One sheet for all the parts, in which columns of one name line up. */
export async function* csvOf({ parts }: Answer): AsyncGenerator<string[]> {
  const names = [...new Set(parts.flatMap(({ rows }) => distinctNames(rows.columns)))];
  const record = (cells: readonly (string | null)[]): string => stringify([cells], ONE_RECORD);
  // Without the byte order mark, Excel misreads every letter outside ASCII.
  yield [`\ufeff${record(['trace_part', 'trace_table', ...names].map(asText))}`];
  for (const { kind, element, rows } of parts) {
    const own = distinctNames(rows.columns);
    const indexes = names.map((name) => own.indexOf(name));
    const lead = [kind, asText(nameOf(element))];
    for await (const batch of rows.batches())
      yield batch.map((row) => {
        const cells = row.map((text, index) => (text !== null && rows.columns[index]?.isText ? asText(text) : text));
        return record([...lead, ...indexes.map((index) => cells[index] ?? null)]);
      });
  }
}

export async function* jsonOf({ trace, parts, basis }: Answer): AsyncGenerator<string[]> {
  const opening = (fields: object): string => printableJson(fields).slice(0, -1);
  yield [`${opening({ version: FORMAT_VERSION, question: trace.question, graph: trace.graph.name })},"parts":[`];
  for (const part of parts) {
    const { kind, element, rows } = part;
    const columns = distinctNames(rows.columns);
    const labels = element.labels.map(({ name }) => name.text);
    const key = element.key.map(({ exact }) => exact);
    yield [
      `  ${opening({ kind, table: element.table.name, alias: element.alias.text, labels, key, columns })},"rows":[`,
    ];
    // A row is held back until the next one shows whether it needs a comma.
    let held: string[] = [];
    for await (const batch of rows.batches()) {
      const objects = batch.map((row) => Object.fromEntries(columns.map((name, index) => [name, row[index]])));
      const lines = [...held, ...objects.map((object) => `    ${printableJson(object)}`)];
      held = lines.splice(-1);
      yield lines.map((line) => `${line},`);
    }
    yield [...held, part === parts.at(-1) ? '  ]}' : '  ]},'];
  }
  yield [`],"basis":${printableJson(basis)}}`];
}

/** A property may have the name of a key column that it differs from. */
function distinctNames(columns: readonly Column[]): string[] {
  const names = new Set<string>();
  for (const { name } of columns) {
    let free = name;
    for (let number = 2; names.has(free); number++) free = `${name}_${number}`;
    names.add(free);
  }
  return [...names];
}
