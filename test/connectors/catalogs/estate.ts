// One company's lineage, which each catalog's stand-in tells in its own way.
import type { Vendor } from '../../../src/connectors/catalogs/catalog';
import type { Answer, Call } from '../stand-in';

export type Platform = 'postgres' | 'snowflake' | 'databricks';

export interface Item {
  kind: 'table' | 'job' | 'report';
  id: string;
  name: string;
  platform?: Platform;
  /** A job's or a report's tables, by id. */
  inputs: string[];
  outputs: string[];
  columns: { from: string; fromColumn: string; to: string; toColumn: string }[];
}

export const SECRET = 'hush-hush';

export class Estate {
  items: Item[] = [];
  /** The ids whose lineage is refused. */
  refused = new Set<string>();

  /** Bronze, silver and gold are in three datastores, and `dwh.silver.sale` is in two. */
  constructor() {
    this.table('raw', 'postgres', 'shop.bronze.sale');
    this.table('clean', 'snowflake', 'dwh.silver.sale');
    this.table('fact', 'databricks', 'dwh.gold.fact');
    this.table('namesake', 'postgres', 'dwh.silver.sale');
    this.table('staff', 'postgres', 'hr.people.staff');
    this.table('payroll', 'postgres', 'hr.people.payroll');
    this.job('ingest', 'raw.price', 'clean.amount');
    this.job('build', 'clean.amount', 'fact.total');
    this.job('extract', 'fact.total', 'namesake.sum');
    this.job('pay', 'staff.rate', 'payroll.wage');
    this.add({ kind: 'report', id: 'revenue', inputs: ['fact'] });
    this.add({ kind: 'job', id: 'mail', inputs: ['fact'] });
  }

  add(item: Partial<Item> & Pick<Item, 'kind' | 'id'>) {
    this.items.push({ name: item.id, inputs: [], outputs: [], columns: [], ...item });
  }

  table(id: string, platform: Platform, name: string) {
    this.add({ kind: 'table', id, platform, name });
  }

  job(id: string, source: string, target: string) {
    const [[from, fromColumn], [to, toColumn]] = [source.split('.'), target.split('.')];
    this.add({ kind: 'job', id, inputs: [from], outputs: [to], columns: [{ from, fromColumn, to, toColumn }] });
  }

  remove(isGone: (item: Item) => boolean) {
    const gone = new Set(this.items.filter(isGone).map(({ id }) => id));
    this.items = this.items.filter(
      ({ id, inputs, outputs }) => ![id, ...inputs, ...outputs].some((one) => gone.has(one)),
    );
  }

  get(id: string) {
    return this.items.find((item) => item.id === id) as Item;
  }

  ofKind(kind: Item['kind']) {
    return this.items.filter((item) => item.kind === kind);
  }

  next(item: Item, isUpstream: boolean) {
    if (item.kind !== 'table') return (isUpstream ? item.inputs : item.outputs).map((id) => this.get(id));
    return this.items.filter(({ inputs, outputs }) => (isUpstream ? outputs : inputs).includes(item.id));
  }
}

export interface StandIn {
  vendor: Vendor;
  env(origin: string): Record<string, string>;
  /** What the adapter should call each. */
  datastores: Record<Platform, string>;
  /** False where lineage leads straight from table to table. */
  hasJobs: boolean;
  isSignedIn(call: Call): boolean;
  isLaterPageOfTables(call: Call): boolean;
  answer(estate: Estate, call: Call): Answer | undefined;
}

export const REFUSED: Answer = { status: 403, json: {} };

export function hasBearer({ headers }: Call) {
  return headers.authorization === `Bearer ${SECRET}`;
}

/** Fewer than any adapter asks for. */
export function pageFrom<Value>(all: Value[], start: string | number | undefined, size = 2) {
  const end = Number(start ?? 0) + size;
  return { items: all.slice(end - size, end), next: end < all.length ? String(end) : undefined };
}
