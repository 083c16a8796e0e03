import { impactOfDropping } from '../impact';
import { type Config, CONFIG_FILE, type RuleSettings } from '../model/config';
import type { DialectChoice, ForeignParser } from '../model/dialect-name';
import type { Dataset, StoredEvidence, TableFacts } from '../model/evidence';
import type { CollectedEdge, EdgeEnd, EvidenceOutline } from '../model/evidence-outline';
import type { PropertyGraph } from '../model/property-graph';
import type { SyncWorkspace } from '../model/sync';
import type { ExhibitBody } from '../model/exhibit';
import type { FileContent } from '../model/file-content';
import type { Finding, RuleName } from '../model/finding';
import type { GraphExport } from '../model/graph-export';
import type { GraphFocus, GraphView, ViewScope } from '../model/graph-view';
import type { Link } from '../model/link';
import type { Location, FilePosition, TextEdit } from '../model/location';
import { isSqlFile } from '../model/sql-endings';
import type { Steps } from '../model/steps';
import { canAcknowledge } from '../rules';
import { isCode } from '../source/file-kinds';
import { NOT_SQL } from '../workspace/parse-file';
import { Workspace } from '../workspace/workspace';
import { codeBasis, overallBasis } from './basis';
import { Baseline } from './baseline';
import { Checker } from './checker';
import { deadEnds } from './dead-ends';
import { driftReport } from './drift';
import { earlyFindings } from './early-findings';
import { exhibitOf, type ExhibitRequest } from './exhibit';
import { presentSources } from './expectations';
import { graphExport } from './export';
import { findName, spellName } from './find-name';
import { acknowledgementEdit, type FindingKey, matching, quickFixesOf, reportGaps, reportLiterals } from './findings';
import { focusAt, namedAt } from './focus';
import { type Forgetting, forgetting } from './forget';
import { graphReport } from './graph-report';
import { hoverOver } from './hover/hover';
import { impactLenses, reportImpact } from './impact-report';
import { lensesIn } from './lenses';
import { definitionsOf, referencesOf } from './navigation';
import { propertyGraphs } from './property-graphs';
import { prepareRename, rename } from './rename/rename';
import { subjectAt } from './subject';
import { findSymbols } from './symbols';
import { syncWorkspace } from './sync-workspace';
import { systemTableQuery } from './system-table-query';
import { lineageTree } from './tree';
import type {
  Coverage,
  DeadEnds,
  Direction,
  DriftReport,
  GapReport,
  GraphReport,
  Hover,
  HoverLinks,
  ImpactReport,
  Lens,
  LineageTree,
  LiteralReport,
  PresentSources,
  QuickFix,
  RenameSubject,
  TableChoice,
  WorkspaceSymbol,
} from './types';
import { collectedEdges, edgeEnds, evidenceOutline } from './view/evidence-outline';
import { completeView, graphView } from './view/graph-view';
import { impactFocus } from './view/impact-focus';

/**
 * Every answer about one root, for the editor and the command line alike. It is synchronous and does no I/O. Paths are
 * relative to the root, with `/`. A method that takes a name throws a UserError if it is unknown or ambiguous.
 */
export class LineageService {
  private readonly workspace: Workspace;
  private readonly baseline: Baseline;
  private readonly checker: Checker;

  /** A changed configuration, or changed evidence, needs a new service. */
  constructor(config: Config, foreignParser?: ForeignParser, evidence?: StoredEvidence) {
    this.workspace = new Workspace(config, foreignParser, evidence);
    this.baseline = new Baseline(this.workspace);
    this.checker = new Checker(this.workspace, this.baseline);
  }

  setFile(path: string, content: FileContent): void {
    this.workspace.setFile(path, content);
    this.baseline.noteChange(path);
  }

  removeFile(path: string): void {
    this.workspace.removeFile(path);
    this.baseline.noteChange(path);
  }

  /** Does a little of the analysis that the next question would do at once. False when none is left. */
  advance(): boolean {
    return this.workspace.advance();
  }

  /** Does ahead of time what the next edit would need. */
  prepareForEdits(): void {
    this.baseline.prepare();
  }

  /** What a file held in the base revision, or undefined if it did not exist. A file with no baseline is unchanged. */
  setBaseline(path: string, content: FileContent | undefined): void {
    this.baseline.set(path, content);
  }

  clearBaseline(path?: string): void {
    this.baseline.clear(path);
  }

  /** The editor's settings. The configuration wins over them, so that a team sees what its CI sees. */
  setRuleSettings(settings: RuleSettings): void {
    this.checker.setSettings(settings);
  }

  /** Whether the answers from here on take in stale lineage too. */
  showHistory(isShown: boolean): void {
    this.workspace.graph.showHistory(isShown);
  }

  forSync(catalogs: readonly string[], noted: (table: Dataset) => TableFacts | undefined): SyncWorkspace {
    return syncWorkspace(this.workspace, catalogs, noted);
  }

  /** It turns the history on, since a stale edge can be forgotten too. */
  forgetting(from: string, to: string): Forgetting {
    return forgetting(this.workspace, from, to);
  }

  /** The edges that the configuration declares. */
  declarations(): Link[] {
    return this.workspace.graph.evidence.all().filter(({ support }) => support.origin === 'manual');
  }

  exhibit(name: string, request: ExhibitRequest): ExhibitBody {
    return exhibitOf(this.workspace, this.checker, findName(this.workspace, name), request);
  }

  holds(path: string): boolean {
    return this.workspace.file(path) !== undefined;
  }

  paths(): string[] {
    return this.workspace.paths();
  }

  /** The files whose findings may have changed since the last call, removed ones too. */
  takeStalePaths(): string[] {
    return this.checker.takeStalePaths();
  }

  coverage(): Coverage {
    const { graph, fileCount } = this.workspace;
    return {
      files: fileCount,
      statements: graph.allStatements().size,
      tables: graph.tableKeys().length,
      gaps: this.gaps().length,
    };
  }

  /** Undefined for a file that is not code, or that holds no SQL and is not named as if it did. */
  dialectOf(path: string): (DialectChoice & { readonly canBeSet: boolean }) | undefined {
    const file = this.workspace.file(path);
    if (typeof file?.content !== 'string' || !isCode(path)) return undefined;
    const { name, reason } = file.reading;
    return isSqlFile(path) || file.statements.length > 0
      ? { name, reason, canBeSet: file.reading !== NOT_SQL }
      : undefined;
  }

  basis(): string {
    return overallBasis(this.workspace);
  }

  /** For what only the code shows, such as literals. */
  codeBasis(): string {
    return codeBasis(this.workspace);
  }

  gaps(): GapReport[] {
    return reportGaps(this.workspace.graph.gaps());
  }

  findings(path?: string): Finding[] {
    return (path === undefined ? [...this.paths(), CONFIG_FILE].sort() : [path]).flatMap((file) =>
      this.checker.findings(file),
    );
  }

  /** A first word on those of the files whose edit reaches many others. They stay stale, and `findings` has the last. */
  earlyFindings(paths: readonly string[]): Steps<Map<string, Finding[]>> {
    return earlyFindings(paths, this.workspace, this.baseline, this.checker);
  }

  canAcknowledge(rule: RuleName): boolean {
    return canAcknowledge(rule);
  }

  acknowledge(finding: FindingKey, reason: string): TextEdit | undefined {
    const [result] = matching(this.checker.results(finding.location.file), finding);
    return result && acknowledgementEdit(this.workspace, result, reason);
  }

  quickFixes(finding: FindingKey): QuickFix[] {
    return quickFixesOf(matching(this.checker.results(finding.location.file), finding));
  }

  lenses(path: string): Lens[] {
    return [...lensesIn(this.workspace, path), ...impactLenses(this.workspace, this.checker.impact(), path)];
  }

  hover(path: string, position: FilePosition, links: HoverLinks): Hover | undefined {
    const subject = subjectAt(this.workspace, path, position);
    return subject && hoverOver(this.workspace, subject, links);
  }

  definitions(path: string, position: FilePosition): Location[] {
    const subject = subjectAt(this.workspace, path, position);
    return subject ? definitionsOf(this.workspace.graph, subject) : [];
  }

  references(path: string, position: FilePosition, includeDefinitions: boolean): Location[] {
    const subject = subjectAt(this.workspace, path, position);
    return subject ? referencesOf(this.workspace.graph, subject, includeDefinitions) : [];
  }

  symbols(query: string): WorkspaceSymbol[] {
    return findSymbols(this.workspace.graph, query);
  }

  /** The table or column under the cursor, or else what its statement writes. */
  focusAt(path: string, position: FilePosition): GraphFocus | undefined {
    return focusAt(this.workspace, path, position);
  }

  tableChoices(): TableChoice[] {
    return this.workspace.graph.tables().map(({ name, layer, key }) => ({
      name: name.text,
      layer: layer.layer,
      focus: { node: key },
      ...(name.system !== undefined && { isOutside: true }),
    }));
  }

  hasGoldTable(): boolean {
    return this.workspace.graph.tables().some(({ layer }) => layer.layer === 'gold');
  }

  evidenceOutline(): EvidenceOutline {
    return evidenceOutline(this.workspace);
  }

  edgeEnds(): EdgeEnd[] {
    return edgeEnds(this.workspace);
  }

  collectedEdges(): CollectedEdge[] {
    return collectedEdges(this.workspace);
  }

  /** Undefined when the node no longer exists. */
  graphView(focus: GraphFocus, scope: ViewScope = {}): GraphView | undefined {
    return graphView(this.workspace, focus, scope, this.checker.impact());
  }

  /** Undefined when the present change leaves nothing to draw. */
  impactFocus(): GraphFocus | undefined {
    return impactFocus(this.workspace, this.checker.impact());
  }

  /** For a page that cannot ask for more. Undefined when the workspace has no table. */
  completeView(name?: string): GraphView | undefined {
    const named = name === undefined ? undefined : findName(this.workspace, name);
    return completeView(this.workspace, named && { node: named.table.key, column: named.column?.key });
  }

  tree(name: string, direction: Direction, maxDepth = Infinity): LineageTree {
    return lineageTree(this.workspace, findName(this.workspace, name), direction, maxDepth);
  }

  graph(name?: string): GraphReport {
    return graphReport(this.workspace.graph, name === undefined ? undefined : findName(this.workspace, name));
  }

  graphExport(name?: string): GraphExport {
    return graphExport(this.workspace, name === undefined ? undefined : findName(this.workspace, name));
  }

  /** What the difference from the base revision does. */
  impact(): ImpactReport {
    return reportImpact(this.workspace, this.checker.impact(), this.baseline.difference());
  }

  impactOfDropping(name: string): ImpactReport {
    const { table, column } = findName(this.workspace, name);
    return reportImpact(this.workspace, impactOfDropping(this.workspace, table, column), undefined);
  }

  /** The stored table or column under the cursor, written as the methods that take a name want it. */
  nameAt(path: string, position: FilePosition): string | undefined {
    const named = namedAt(this.workspace, path, position);
    return named && spellName(this.workspace, named);
  }

  /** The query on Unity Catalog's system tables for the stored table or column under the cursor. */
  systemTableQuery(path: string, position: FilePosition): string | undefined {
    const named = namedAt(this.workspace, path, position);
    return named && systemTableQuery(named);
  }

  presentSources(path: string, position: FilePosition): PresentSources | undefined {
    const named = namedAt(this.workspace, path, position);
    return named && presentSources(this.workspace, named);
  }

  /** Throws a UserError with the reason if what is under the cursor cannot be renamed. */
  prepareRename(path: string, position: FilePosition): RenameSubject {
    return prepareRename(this.workspace, subjectAt(this.workspace, path, position));
  }

  /** Throws a UserError with the reason unless it can be sure that the edits change nothing but the name. */
  rename(path: string, position: FilePosition, newName: string): TextEdit[] {
    return rename(this.workspace, subjectAt(this.workspace, path, position), newName);
  }

  /** Throws a UserError if nothing has been collected. */
  drift(): DriftReport {
    return driftReport(this.workspace);
  }

  /** Those in force, in the order of their files. Two files may declare one name. */
  propertyGraphs(): PropertyGraph[] {
    return propertyGraphs(this.workspace.graph);
  }

  deadEnds(): DeadEnds {
    return deadEnds(this.workspace);
  }

  literals({ all }: { readonly all: boolean }): LiteralReport[] {
    return reportLiterals(this.workspace, all);
  }
}
