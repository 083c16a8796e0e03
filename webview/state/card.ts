import type { ViewColumn, ViewNode, ViewStep } from '../../src/model/graph-view';
import type { Effect } from '../../src/model/impact-report';
import type { Mark } from './exploration';
import type { Direction } from './indexed-view';
import type { Group } from './neighbourhood';
import type { Emphasis } from './paths';

/** How the present change touches a node: it is where the edit was made, or it suffers an effect. */
export type Paint = Effect | 'edited';

export interface ColumnRow {
  readonly type: 'column';
  readonly column: ViewColumn;
  /** Its transformations, less those that a CTE's own card shows. */
  readonly steps: readonly ViewStep[];
  readonly mark: Mark | undefined;
  readonly emphasis: Emphasis | undefined;
  /** `filter, join`, while reads are shown. */
  readonly roles: string | undefined;
  readonly isOpen: boolean;
}

export type Row =
  | ColumnRow
  /** The open card of the column above. */
  | { readonly type: 'expression'; readonly column: ViewColumn; readonly lines: readonly string[] }
  | { readonly type: 'impact'; readonly paint: Paint; readonly heading: string; readonly lines: readonly string[] }
  | { readonly type: 'fold' | 'more' | 'members' | 'remark'; readonly text: string };

/** The [+] or [−] on one side. */
export interface Handle {
  readonly direction: Direction;
  readonly opens: boolean;
  readonly hidden: number;
  /** A traced path goes on among the hidden ones. */
  readonly hidesPath: boolean;
}

interface CardBase {
  readonly id: string;
  readonly title: string;
  readonly subtitle: string;
  readonly rows: readonly Row[];
  readonly handles: readonly Handle[];
}

export type Card =
  | (CardBase & { readonly type: 'node'; readonly node: ViewNode; readonly paint: Paint | undefined })
  | (CardBase & { readonly type: 'group'; readonly group: Group });

export function groupId({ node, direction }: Pick<Group, 'node' | 'direction'>): string {
  return `\u0000${direction} of ${node}`;
}

export function columnRows({ rows }: Card): ColumnRow[] {
  return rows.filter((row) => row.type === 'column');
}
