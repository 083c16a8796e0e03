// A document with no markup in it. Each format escapes every piece of text, so users' text cannot become anything else.
import type { PathEdge, Stop } from '../../model/exhibit';
import { type Location, placeLabel } from '../../model/location';

export type Tone = 'good' | 'warn' | 'plain';

export type Inline =
  string | { readonly style: 'code' | 'strong' | 'quiet' | Tone; readonly text: string } | { readonly style: 'break' };

export type Line = readonly Inline[];

export interface Grid {
  readonly kind: 'grid';
  /** Each heading, with its share of the width in per cent. */
  readonly columns: readonly (readonly [heading: string, width: number])[];
  /** A group's `shared` cells come first, and span all of its rows. */
  readonly groups: readonly { readonly shared: readonly Line[]; readonly rows: readonly (readonly Line[])[] }[];
}

export type Block =
  | Grid
  | { readonly kind: 'subheading' | 'paragraph'; readonly line: Line }
  | { readonly kind: 'list'; readonly items: readonly Line[] }
  | { readonly kind: 'facts'; readonly facts: readonly (readonly [label: string, value: Line])[] }
  | {
      readonly kind: 'calculation';
      readonly title: Line;
      readonly steps: readonly { readonly text: string; readonly caption: string }[];
    }
  | { readonly kind: 'figure'; readonly subject: Stop; readonly edges: readonly PathEdge[]; readonly fallback: Grid };

export interface Section {
  readonly title: string;
  readonly blocks: readonly Block[];
  readonly isCaution?: boolean;
}

export interface Document {
  readonly title: string;
  readonly lead: string | undefined;
  readonly front: readonly Block[];
  readonly sections: readonly Section[];
  readonly footer: string;
}

export const BREAK: Inline = { style: 'break' };
export const code = (text: string): Inline => ({ style: 'code', text });
export const strong = (text: string): Inline => ({ style: 'strong', text });
export const quiet = (text: string): Inline => ({ style: 'quiet', text });
export const verdict = (style: Tone, text: string): Inline => ({ style, text });
export const place = (location: Location): Inline => quiet(placeLabel(location));
export const paragraph = (...line: Inline[]): Block => ({ kind: 'paragraph', line });
export const subheading = (...line: Inline[]): Block => ({ kind: 'subheading', line });

export function grid(columns: Grid['columns'], rows: readonly (readonly Line[])[]): Grid {
  return { kind: 'grid', columns, groups: rows.map((row) => ({ shared: [], rows: [row] })) };
}

export function joined(items: readonly Inline[], separator: Inline): Inline[] {
  return items.flatMap((item, index) => (index === 0 ? [item] : [separator, item]));
}
