import type { RuleName } from '../model/finding';
import type { GraphFocus } from '../model/graph-view';
import type { Range } from '../model/location';

/** A range in a document, shaped as the language server protocol's `Location`. */
export interface DocumentRange {
  readonly uri: string;
  readonly range: Range;
}

export interface PlaceChoice {
  readonly label: string;
  readonly detail: string;
  readonly target: DocumentRange;
}

export interface PlaceList {
  readonly heading: string;
  readonly places: readonly PlaceChoice[];
}

export interface GraphTarget {
  /** The URI of a workspace folder, or of a document that is analysed on its own. */
  readonly root: string;
  readonly focus: GraphFocus;
}

export interface FindingTarget extends DocumentRange {
  readonly rule: RuleName;
}

export interface ImpactTarget {
  readonly root: string;
  /** A table or column to suppose dropped. Without one, the report is of the present change. */
  readonly drop?: string;
}

export interface RuleDraft {
  readonly configUri: string;
  readonly column: string;
  readonly sources: readonly string[];
  /** The column has a rule already, which keeps its wording. */
  readonly existing: boolean;
}

/** The commands that the extension runs for the server's lenses, links and fixes, each with its one argument. */
export interface EditorCommands {
  'lineageLens.openPlace': DocumentRange;
  'lineageLens.showPlaces': PlaceList;
  'lineageLens.openGraph': GraphTarget;
  'lineageLens.acknowledge': FindingTarget;
  'lineageLens.openImpact': ImpactTarget;
  'lineageLens.recordRule': RuleDraft;
}

/** The only commands that a link in a hover may run. */
export const LINK_COMMANDS = ['lineageLens.openPlace', 'lineageLens.openGraph'] as const;
export type LinkCommand = (typeof LINK_COMMANDS)[number];

/** The server runs this one, through `workspace/executeCommand`, so every editor has it. */
export const REINDEX_COMMAND = 'lineageLens.reindex';
