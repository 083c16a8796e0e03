// Reads a folder of a warehouse's exported tables, row by row. It knows no warehouse: each gives its own tables.
import { readdirSync, statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { causeOf } from '../../host/io-error';
import { addDays } from '../../model/evidence';
import { count, listOf } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { Collection } from './collection';
import type { Sync } from './connector';
import { type ExportedFile, type ExportedRecord, recordsOf, type Shape } from './exported-records';
import { BadRow, ExportedRow, type RowContext } from './exported-row';
import { type DateOrder, ordersOf, readTime } from './exported-times';

export interface ExportedTable<Column extends string = string> extends Shape<Column> {
  /** Its files have this name, perhaps after a schema's and before a number or a date. So may a folder of parts. */
  readonly name: string;
  /** The columns that hold times. */
  readonly times?: readonly Column[];
}

const READABLE = /\.(csv|tsv|txt|jsonl|ndjson|json)$/i;
const REPORTED_BAD_ROWS = 10;
/** If this many rows have no date that needs an order, the file is taken to have none. */
const ROWS_TO_FIND_ORDER = 100;

export class ExportedRows {
  private readonly files: readonly ExportedFile[];
  private readonly orders = new Map<ExportedFile, DateOrder | undefined>();

  /** `from` is a folder or one file. `tables` are all that it may hold, and it must hold one. */
  constructor(
    from: string,
    private readonly tables: readonly ExportedTable[],
    private readonly sync: Pick<Sync, 'signal' | 'now' | 'progress'>,
  ) {
    try {
      this.files = statSync(from).isDirectory() ? filesIn(from, tables) : [{ path: from, name: basename(from) }];
    } catch (error) {
      throw new UserError(`Cannot open ${from}: ${causeOf(error)}. Give --from the folder of exported files.`);
    }
    if (!tables.some((table) => this.has(table)))
      throw new UserError(
        `Found no export in ${from}. Name the files ${listOf(tables.map(({ name }) => name))}, and save them as .csv or .jsonl.`,
      );
  }

  has(table: ExportedTable): boolean {
    return this.filesOf(table).length > 0;
  }

  /** `use` may throw a BadRow, which costs that row and is reported. A file that cannot be read is a UserError. */
  async read<Column extends string>(
    table: ExportedTable<Column>,
    report: Pick<Collection, 'miss' | 'warn'>,
    use: (row: ExportedRow<Column>) => void,
  ): Promise<void> {
    const files = this.filesOf(table);
    const other = this.files.find(({ name }) => isOf(table, name));
    if (files.length === 0 && other) report.miss(`${other.name} was not read. Save it as .csv or .jsonl.`);

    for (const file of files) {
      this.sync.progress(`Reading ${file.name}`);
      const context = await this.contextOf(file, table, report);
      let bad = 0;
      for await (const records of this.records(file, table)) {
        for (const record of records) {
          const fault =
            'fault' in record ? record.fault : faultIn(new ExportedRow(record.cells, record.line, context), use);
          if (fault !== undefined && ++bad <= REPORTED_BAD_ROWS)
            report.miss(`${file.name}:${record.line}: This row was left out, because ${fault}.`);
        }
      }
      if (bad > REPORTED_BAD_ROWS)
        report.miss(`${file.name}: ${count(bad, 'row')} in all could not be read. Export it again.`);
    }
  }

  private filesOf(table: ExportedTable): ExportedFile[] {
    return this.files.filter(({ name }) => READABLE.test(name) && isOf(table, name));
  }

  private async *records(file: ExportedFile, table: ExportedTable): AsyncGenerator<ExportedRecord[]> {
    try {
      for await (const records of recordsOf(file, table)) {
        this.sync.signal.throwIfAborted();
        yield records;
      }
    } catch (error) {
      if (!(error instanceof Error && 'errno' in error)) throw error;
      throw new UserError(`Cannot read ${file.name}: ${causeOf(error)}. Check the file and its permissions.`);
    }
  }

  private async contextOf(
    file: ExportedFile,
    table: ExportedTable,
    report: Pick<Collection, 'warn'>,
  ): Promise<RowContext> {
    const warned = new Set<string>();
    const warnOnce = (line: number, sentence: string): void => {
      if (!warned.has(sentence)) report.warn(`${file.name}:${line}: ${sentence}`);
      warned.add(sentence);
    };
    let order = await this.orderIn(file, table);
    if (order === 'open') {
      order = await this.commonOrder();
      if (order) report.warn(`The dates in ${file.name} were read ${order}, as in the export's other files.`);
    }
    const places = new Map(table.columns.map((column, place) => [column, place]));
    return { file: file.name, places, order, latest: addDays(this.sync.now, 1), warnOnce };
  }

  /** What the file's own dates prove: a day above 12, or the same day spelled with its year first. */
  private async orderIn(file: ExportedFile, table: ExportedTable): Promise<DateOrder | 'open' | undefined> {
    const places = (table.times ?? []).map((column) => table.columns.indexOf(column));
    if (places.length === 0 || this.orders.has(file)) return this.orders.get(file);
    let [rows, isOpen] = [0, false];
    for await (const records of this.records(file, table)) {
      for (const record of records) {
        const cells = 'cells' in record ? places.map((place) => record.cells[place]) : [];
        const texts = cells.filter((cell) => typeof cell === 'string').map((cell) => cell.trim());
        const days = texts.flatMap((text) => readTime(text, undefined)?.slice(0, 10) ?? []);
        for (const text of texts) {
          const possible = ordersOf(text);
          const agreeing = possible.filter((order) => days.includes(readTime(text, order)?.slice(0, 10) ?? ''));
          const [order, other] = agreeing.length === 1 ? agreeing : possible;
          if (order && !other) return this.orders.set(file, order).get(file);
          isOpen ||= other !== undefined;
        }
        if (!isOpen && ++rows > ROWS_TO_FIND_ORDER) return undefined;
      }
    }
    return isOpen ? 'open' : undefined;
  }

  private async commonOrder(): Promise<DateOrder | undefined> {
    for (const table of this.tables) for (const file of this.filesOf(table)) await this.orderIn(file, table);
    const [order, other] = new Set(this.orders.values());
    return other ? undefined : order;
  }
}

function faultIn<Column extends string>(
  row: ExportedRow<Column>,
  use: (row: ExportedRow<Column>) => void,
): string | undefined {
  try {
    use(row);
    return undefined;
  } catch (error) {
    if (error instanceof BadRow) return error.message;
    throw error;
  }
}

function filesIn(folder: string, tables: readonly ExportedTable[]): ExportedFile[] {
  // Spark leaves `_SUCCESS` and `.crc` files beside its parts, and Excel leaves `~$` beside a file that is open.
  const list = (path: string): string[] =>
    readdirSync(path)
      .filter((name) => !/^[._~]/.test(name))
      .sort();
  return list(folder)
    .filter((name) => tables.some((table) => isOf(table, name)))
    .flatMap((name) =>
      statSync(join(folder, name)).isDirectory() ? list(join(folder, name)).map((part) => `${name}/${part}`) : name,
    )
    .map((name) => ({ path: join(folder, name), name }));
}

function isOf(table: ExportedTable, path: string): boolean {
  const [name = ''] = path.split('/');
  const pattern = new RegExp(`(^|[^a-z])${table.name.replaceAll('_', '[^a-z]?')}[^a-z]*$`, 'i');
  return pattern.test(name) || pattern.test(basename(name, extname(name)).replace(/\.(csv|jsonl?)$/i, ''));
}
