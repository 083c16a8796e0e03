import type { ManualEdge } from '../model/config';
import type { DialectChoice, DialectName } from '../model/dialect-name';
import type { CollectedEdge, EdgeEnd } from '../model/evidence-outline';
import type { GraphFocus, GraphView, ViewScope } from '../model/graph-view';
import type { Layer } from '../model/layer';
import type { Location, Position } from '../model/location';
import type {
  DocumentRange,
  FindingTarget,
  GraphTarget,
  ImpactTarget,
  PlaceChoice,
  PlaceList,
  RuleDraft,
} from './commands';
import type { Excerpt } from './excerpt';
import type { ImpactView } from './impact-view';
import type { OutlineRequests, ShownAnswer } from './outline';
import type { HostMessage } from './panel';

export interface InitializationOptions {
  /** The client has every one of `EditorCommands`, and listens for `ANALYSIS_CHANGED`. */
  readonly editorCommands?: boolean;
  /** With `false`, git is not run until `TRUST_GRANTED`. */
  readonly trusted?: boolean;
}

/** The requests that go beyond the language server protocol. */
export interface Requests extends OutlineRequests {
  'lineageLens/gaps': { params: Record<string, never>; result: PlaceChoice[] };
  'lineageLens/tables': { params: Record<string, never>; result: TableChoice[] };
  'lineageLens/focusAt': { params: { uri: string; position: Position }; result: GraphTarget | null };
  'lineageLens/graphView': { params: GraphTarget & { scope?: ViewScope }; result: GraphView | null };
  'lineageLens/searchTables': {
    params: { root: string; text: string };
    result: Extract<HostMessage, { type: 'matches' }>;
  };
  /** Where the graph of the present change starts. */
  'lineageLens/impactFocus': { params: { root: string }; result: GraphFocus | null };
  /** Whether each of the side bar's questions would still get the answer that it shows. */
  'lineageLens/outline/holds': { params: { shown: readonly ShownAnswer[] }; result: boolean };
  /** Finds the document that a location in a graph view stands for. */
  'lineageLens/locate': { params: { root: string; location: Location }; result: DocumentRange | null };
  'lineageLens/acknowledgement': { params: FindingTarget & { reason: string }; result: DocumentEdit | null };
  /** The root that answers for a document; failing that, all of them. */
  'lineageLens/roots': { params: { uri?: string | undefined }; result: RootChoice[] };
  'lineageLens/dropTargetAt': { params: { uri: string; position: Position }; result: ImpactTarget | null };
  /** `scale` multiplies the length to which each list is cut. */
  'lineageLens/impact': { params: ImpactTarget & { scale?: number }; result: ImpactView };
  /** The report as the command line writes it for a pull request. */
  'lineageLens/impactMarkdown': { params: ImpactTarget; result: string };
  'lineageLens/deadEnds': { params: { root: string }; result: PlaceList & { basis: string } };
  /** The configuration's text with the rule in it. `text` is absent if there is no such file yet. */
  'lineageLens/configWithRule': {
    params: RuleDraft & { rule: string; text?: string | undefined };
    result: string;
  };
  'lineageLens/dialectOf': { params: { uri: string }; result: FileDialect | null };
  /** As `configWithRule`. With no pattern, it sets the default dialect. */
  'lineageLens/configWithDialect': {
    params: { name: DialectName; pattern?: string | undefined; text?: string | undefined };
    result: string;
  };
  /** As `configWithRule`. */
  'lineageLens/configWithEdge': { params: { edge: ManualEdge; text?: string | undefined }; result: string };
  'lineageLens/edgeEnds': { params: { root: string }; result: EdgeEnd[] };
  /** This and the next keep the edges whose text holds every word of `query`. */
  'lineageLens/collectedEdges': { params: { root: string; query: string }; result: Excerpt<CollectedEdge> };
  'lineageLens/drift': { params: { root: string; query: string }; result: Excerpt<DriftChoice> & { basis: string } };
  'lineageLens/systemTableQuery': { params: { uri: string; position: Position }; result: string | null };
  /** The default one comes first. */
  'lineageLens/databricksProfiles': { params: Record<string, never>; result: ProfileChoice[] };
}

export interface DriftChoice {
  /** Which side lacks it. */
  readonly heading: string;
  readonly label: string;
  readonly detail: string;
  readonly location: Location | undefined;
}

/** Never a secret. */
export interface ProfileChoice {
  readonly name: string;
  readonly host: string | undefined;
  readonly hasWarehouse: boolean;
}

export interface FileDialect extends DialectChoice {
  readonly path: string;
  /** Absent where no configuration has a say, as for a notebook or a file outside the workspace. */
  readonly configUri: string | undefined;
}

export interface RootChoice {
  readonly root: string;
  readonly name: string;
}

export interface TableChoice extends GraphTarget {
  readonly name: string;
  readonly layer: Layer | null;
  readonly rootName: string;
}

export interface DocumentEdit extends DocumentRange {
  readonly newText: string;
}

export const TRUST_GRANTED = 'lineageLens/trustGranted';

/** Sent with a `Status` once a burst of changes has settled. */
export const ANALYSIS_CHANGED = 'lineageLens/analysisChanged';

export type Status = { readonly indexing: true } | IndexedStatus;

export interface IndexedStatus {
  readonly indexing: false;
  /** Each file and gap counts once, even where folders nest. */
  readonly files: number;
  readonly gaps: number;
  readonly roots: readonly RootStatus[];
}

export interface RootStatus {
  readonly name: string;
  readonly files: number;
  readonly statements: number;
  readonly tables: number;
  readonly gaps: number;
}
