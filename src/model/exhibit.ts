// What an exhibit for an auditor states. All of it is plain JSON, and a day is written `2026-01-31`.
import type { EvidenceSet, Window } from './evidence';
import type { GapReport, LiteralReport } from './impact-report';
import type { Layer } from './layer';
import type { Support } from './link';
import type { Location } from './location';

export type Side = 'upstream' | 'downstream';

/** Something on the path. A `consumer` writes no table, and an `outside` object is in another system. */
export interface Stop {
  /** Equal for all the columns of one table. */
  readonly key: string;
  readonly kind: 'table' | 'file' | 'outside' | 'consumer';
  readonly name: string;
  readonly column: string | undefined;
  /** An outside object's system, or a consumer's type. */
  readonly label: string | undefined;
  readonly layer: Layer | undefined;
}

/**
 * How the code and a warehouse's record bear on one edge. Only `code-only` and `record-only` are differences.
 * `tables-agree`: both have the edge between the tables, and one of them says nothing of columns.
 * `beyond-code`: it was recorded, and its target has no code in the workspace. `off-record`: the reverse.
 */
export type Agreement =
  'agree' | 'tables-agree' | 'code-only' | 'record-only' | 'beyond-code' | 'off-record' | 'not-compared';

export interface PathEdge {
  readonly from: Stop;
  readonly to: Stop;
  readonly side: Side;
  /** A `read` feeds no value. `table` is an edge on a column's path that is known only between whole tables. */
  readonly use: 'value' | 'read' | 'table';
  readonly code: readonly Location[];
  readonly supports: readonly Support[];
  /** Set if `supports` speak of the two tables, and not of these columns. */
  readonly supportsAreForTables: boolean;
  readonly agreement: Agreement;
}

export interface Calculation {
  readonly of: Stop;
  /** In the order of the code. */
  readonly steps: readonly { readonly within?: string; readonly text: string; readonly location: Location }[];
}

export interface HardCoded extends Pick<LiteralReport, 'text' | 'kind' | 'reason' | 'location'> {
  /** The column that it goes into. */
  readonly target: string;
}

export interface RuleCheck {
  readonly column: string;
  readonly rule: string | undefined;
  readonly sources: readonly string[];
  /** In the configuration, from 0. */
  readonly line: number | undefined;
  /** `unconfirmed` holds in the code, and a record is silent on one of its sources. */
  readonly outcome: 'holds' | 'unconfirmed' | 'differs' | 'unchecked';
  readonly messages: readonly string[];
  /** The reason of a comment that acknowledges the difference. */
  readonly reason: string | undefined;
}

/** Days of the period in question for which a record has nothing to say. */
export interface Shortfall extends Window {
  /**
   * `not-retained`: the platform had nothing so old. `not-synced`: it had, and was not asked. `not-read`: it was not
   * asked, and what it holds is not known. `empty`: it was asked, and gave nothing so old.
   */
  readonly cause: 'not-retained' | 'not-synced' | 'not-read' | 'empty';
}

export interface RecordSummary extends Pick<EvidenceSet, 'source' | 'label' | 'origin' | 'lastSync' | 'windows'> {
  /** The first day that it can speak for. Undefined if it holds no history. */
  readonly reachesBackTo: string | undefined;
  /** The earliest day that the platform still held at the last live sync. */
  readonly retainedFrom: string | undefined;
  readonly shortfalls: readonly Shortfall[];
  /** Whether any of its edges names a table on the path. */
  readonly touchesPath: boolean;
}

export interface HiddenEdge {
  readonly from: string;
  readonly to: string;
  readonly lastSeen: string | undefined;
  readonly reason: string;
}

/** A table or column to ask the lineage API about. */
export interface ApiQuestion {
  readonly parts: readonly string[];
  readonly column: string | undefined;
  readonly side: Side;
}

export interface ApiEdge {
  readonly from: string;
  readonly to: string;
  readonly lastSeen: string | undefined;
}

export interface ApiAnswer {
  readonly edges: readonly ApiEdge[];
  /** How many tables and columns it answered for. */
  readonly answered: number;
  /** Why some, or all, went unanswered. */
  readonly failures: readonly string[];
}

export type Revision =
  | { readonly kind: 'commit'; readonly id: string; readonly differing: readonly string[] }
  | { readonly kind: 'none'; readonly reason: string };

/** What the analysis can say. */
export interface ExhibitBody {
  readonly subject: Stop;
  readonly description: string | undefined;
  /** No code names the column, whose table's columns are not all known. */
  readonly isAssumed: boolean;
  readonly date: string;
  readonly since: string | undefined;
  readonly files: number;
  readonly showsHistory: boolean;
  /** From the sources to the reports. */
  readonly edges: readonly PathEdge[];
  /** Of a table: the differences between columns that its edges between tables do not show. */
  readonly columnDifferences: readonly PathEdge[];
  readonly hidden: readonly HiddenEdge[];
  readonly calculations: readonly Calculation[];
  readonly literals: readonly HardCoded[];
  readonly rules: readonly RuleCheck[];
  /** What else `check` finds in the statements on the path. */
  readonly findings: readonly { readonly message: string; readonly location: Location }[];
  readonly gaps: readonly GapReport[];
  readonly records: readonly RecordSummary[];
  /** Set if the period reaches past the record of Databricks. */
  readonly questions: readonly ApiQuestion[] | undefined;
}

export interface Exhibit extends ExhibitBody {
  readonly version: string;
  readonly revision: Revision;
  /** The flags that changed how the code was read. */
  readonly overrides: readonly string[];
  readonly api: ApiAnswer | undefined;
}

export function stopName({ kind, name, column }: Stop): string {
  if (column === undefined) return name;
  return kind === 'file' ? `${column} in ${name}` : `${name}.${column}`;
}

export function isExternal({ from, to }: PathEdge): boolean {
  return from.kind === 'outside' || to.kind === 'outside';
}

export function isDifference({ agreement }: Pick<PathEdge, 'agreement'>): boolean {
  return agreement === 'code-only' || agreement === 'record-only';
}
