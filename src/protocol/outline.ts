import type { ConsumerChoice, EvidenceOutline } from '../model/evidence-outline';
import type { GapReport, LiteralReport } from '../model/impact-report';
import type { Layer } from '../model/layer';
import type { TableMatch } from './panel';

/** The side bar's top level, then its branches, which are asked for only while they are open. */
export interface OutlineRequests {
  'lineageLens/outline': { params: Record<string, never>; result: Digested<RootOutline[]> };
  'lineageLens/outline/tables': Branch<TableMatch, { layer: Layer | null }>;
  'lineageLens/outline/literalTables': Branch<LiteralTable>;
  'lineageLens/outline/literals': Branch<LiteralReport, { table: string }>;
  'lineageLens/outline/consumers': Branch<ConsumerChoice>;
  'lineageLens/outline/outside': Branch<TableMatch>;
  'lineageLens/outline/gaps': Branch<GapReport>;
}

export type OutlineMethod = keyof OutlineRequests;

interface Branch<Item, Params = unknown> {
  /** `run` is an index into the `runs` of the answer without it. */
  params: Params & { root: string; run?: number | undefined };
  result: Digested<Listing<Item>>;
}

export interface Digested<Value> {
  readonly value: Value;
  /** The same for equal values. */
  readonly digest: string;
}

/** A long list comes as runs, each of which is asked for when it is opened. */
export type Listing<Item> = { readonly items: readonly Item[] } | { readonly runs: readonly Run[] };

export interface Run {
  /** The names of its two ends. */
  readonly first: string;
  readonly last: string;
  readonly length: number;
}

/** A question that rows were made from, and the digest of its answer. */
export interface ShownAnswer<Method extends OutlineMethod = OutlineMethod> {
  readonly method: Method;
  readonly params: OutlineRequests[Method]['params'];
  readonly digest: string;
}

export interface RootOutline {
  readonly root: string;
  readonly name: string;
  /** Only those that have tables. */
  readonly layers: readonly { readonly layer: Layer | null; readonly tables: number }[];
  readonly consumers: number;
  readonly outside: number;
  readonly sources: EvidenceOutline['sources'];
  readonly gaps: number;
  readonly basis: string;
}

export interface LiteralTable extends TableMatch {
  readonly literals: number;
}
