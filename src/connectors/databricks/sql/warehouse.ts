// What the queries need of a SQL warehouse. Only driver.ts knows the driver.

/** Every value is text, and NULL is undefined. */
export type Row = Readonly<Record<string, string | undefined>>;

export interface Query {
  readonly sql: string;
  /** By the names of their `:markers`. Those that the text does not use are not sent. */
  readonly parameters?: Readonly<Record<string, string>>;
}

/** Its methods reject with a `Failure`, or with the signal's reason once the statement has been cancelled on the server. */
export interface Warehouse {
  rows(query: Query): AsyncIterable<Row>;
  columnsOf(query: Query): Promise<string[]>;
  close(): Promise<void>;
}

/** Opens every statement of ours, so that we and an admin can tell them apart in the query history. */
export const SIGNATURE = '/* lineage-lens */';

/** A list travels as one parameter that holds JSON, since a statement may have only 256. */
export function listParameter(name: string): string {
  return `from_json(:${name}, 'array<string>')`;
}

export function quoted(name: string): string {
  return `\`${name.replaceAll('`', '``')}\``;
}
