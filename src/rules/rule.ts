import type { Divergence } from '../graph/divergence';
import type { Graph } from '../graph/graph';
import type { RuleName, Severity } from '../model/finding';
import type { Gap } from '../model/gap';
import type { Impact } from '../model/impact';
import type { StatementLineage } from '../model/lineage';
import type { Place, SqlSource } from '../model/location';
import type { Span } from '../model/span';

export interface Rule {
  readonly name: RuleName;
  readonly severity: Severity;
  readonly summary: string;
  /** Its acknowledgements belong to one change, and are applied before it runs. They stay on as a record. */
  readonly perChange?: boolean;
  check(file: CheckedFile): Iterable<Violation>;
}

export interface CheckedFile {
  readonly graph: Graph;
  readonly source: SqlSource;
  readonly statements: readonly StatementLineage[];
  /** Those that belong to no one statement's lineage, such as syntax errors. */
  readonly gaps: readonly Gap[];
  readonly comments: readonly Span[];
  /** Of the change since the base revision, over all files. */
  readonly impact: Impact;
  readonly divergences: readonly Divergence[];
  /** Writes a name as the file's dialect needs it. */
  readonly quote: (name: string, key?: string) => string;
}

export interface Violation {
  /** Always in the file that is being checked. */
  readonly place: Place;
  readonly message: string;
  readonly related?: readonly { readonly place: Place; readonly message: string }[];
  /** Other places where an acknowledgement also covers it. */
  readonly anchors?: readonly Place[];
  readonly fix?: Fix;
  /** Worth knowing but no fault, so never more than information. */
  readonly quiet?: boolean;
}

export interface Fix {
  readonly title: string;
  readonly place: Place;
  readonly newText: string;
}
