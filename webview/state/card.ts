import type { ViewColumn, ViewNode } from '../../src/model/graph-view';

export interface Card {
  readonly id: string;
  readonly node: ViewNode;
  readonly rows: readonly Row[];
}

export type Row =
  | { readonly type: 'column'; readonly column: ViewColumn }
  /** Stands for the columns that are folded away; none while the card is unfolded. */
  | { readonly type: 'fold'; readonly hidden: number }
  /** The table may have columns that we do not know. */
  | { readonly type: 'incomplete' }
  | { readonly type: 'hidden neighbours'; readonly upstream: number; readonly downstream: number };
