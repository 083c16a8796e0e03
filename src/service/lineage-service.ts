import type { Config, RuleSettings } from '../model/config';
import type { FileContent } from '../model/file-content';
import type { Finding, RuleName } from '../model/finding';
import type { GraphFocus, GraphView } from '../model/graph-view';
import type { Location, Position, TextEdit } from '../model/location';
import { canAcknowledge, type RuleResult } from '../rules';
import { Workspace } from '../workspace/workspace';
import { overallBasis } from './basis';
import { findName } from './find-name';
import {
  acknowledgementEdit,
  type FindingKey,
  findingsOf,
  matching,
  quickFixesOf,
  reportGaps,
  reportLiterals,
  resultsIn,
} from './findings';
import { focusAt } from './focus';
import { graphReport } from './graph-report';
import { graphView } from './graph-view';
import { hoverOver } from './hover/hover';
import { lensesIn } from './lenses';
import { definitionsOf, findSymbols, referencesOf } from './navigation';
import { subjectAt } from './subject';
import { lineageTree } from './tree';
import type {
  Coverage,
  Direction,
  GapReport,
  GraphReport,
  Hover,
  HoverLinks,
  Lens,
  LineageTree,
  LiteralReport,
  QuickFix,
  TableChoice,
  WorkspaceSymbol,
} from './types';

/**
 * Every answer about one root, for the editor and the command line alike. It is synchronous and does no I/O. Paths are
 * relative to the root, with `/`. A method that takes a name throws a UserError if it is unknown or ambiguous.
 */
export class LineageService {
  private readonly workspace: Workspace;
  private settings: RuleSettings;

  /** A changed configuration needs a new service. */
  constructor(private readonly config: Config) {
    this.workspace = new Workspace(config);
    this.settings = config.rules ?? {};
  }

  setFile(path: string, content: FileContent): void {
    this.workspace.setFile(path, content);
  }

  removeFile(path: string): void {
    this.workspace.removeFile(path);
  }

  /** The editor's settings. The configuration wins over them, so that a team sees what its CI sees. */
  setRuleSettings(settings: RuleSettings): void {
    this.settings = { ...settings, ...this.config.rules };
    this.workspace.markAllStale();
  }

  paths(): string[] {
    return this.workspace.paths();
  }

  /** The files whose findings may have changed since the last call, removed ones too. */
  takeStalePaths(): string[] {
    return this.workspace.takeStalePaths();
  }

  coverage(): Coverage {
    const { graph, fileCount } = this.workspace;
    return {
      files: fileCount,
      statements: graph.allStatements().size,
      tables: graph.tableKeys().length,
      gaps: graph.gaps().length,
    };
  }

  basis(): string {
    return overallBasis(this.workspace);
  }

  gaps(): GapReport[] {
    return reportGaps(this.workspace.graph.gaps());
  }

  findings(path?: string): Finding[] {
    return findingsOf((path === undefined ? this.paths() : [path]).flatMap((file) => this.results(file)));
  }

  canAcknowledge(rule: RuleName): boolean {
    return canAcknowledge(rule);
  }

  acknowledge(finding: FindingKey, reason: string): TextEdit | undefined {
    const [result] = matching(this.results(finding.location.file), finding);
    return result && acknowledgementEdit(this.workspace, result, reason);
  }

  quickFixes(finding: FindingKey): QuickFix[] {
    return quickFixesOf(matching(this.results(finding.location.file), finding));
  }

  private results(path: string): RuleResult[] {
    return resultsIn(this.workspace, path, this.settings);
  }

  lenses(path: string): Lens[] {
    return lensesIn(this.workspace, path);
  }

  hover(path: string, position: Position, links: HoverLinks): Hover | undefined {
    const subject = subjectAt(this.workspace, path, position);
    return subject && hoverOver(this.workspace, subject, links);
  }

  definitions(path: string, position: Position): Location[] {
    const subject = subjectAt(this.workspace, path, position);
    return subject ? definitionsOf(this.workspace.graph, subject) : [];
  }

  references(path: string, position: Position, includeDefinitions: boolean): Location[] {
    const subject = subjectAt(this.workspace, path, position);
    return subject ? referencesOf(this.workspace.graph, subject, includeDefinitions) : [];
  }

  symbols(query: string): WorkspaceSymbol[] {
    return findSymbols(this.workspace.graph, query);
  }

  /** The table or column under the cursor, or else what its statement writes. */
  focusAt(path: string, position: Position): GraphFocus | undefined {
    return focusAt(this.workspace, path, position);
  }

  tableChoices(): TableChoice[] {
    return this.workspace.graph
      .tables()
      .map(({ name, layer, key }) => ({ name: name.text, layer: layer.layer, focus: { node: key } }));
  }

  /** Undefined when the node no longer exists. */
  graphView(focus: GraphFocus): GraphView | undefined {
    return graphView(this.workspace, focus);
  }

  tree(name: string, direction: Direction, maxDepth = Infinity): LineageTree {
    return lineageTree(this.workspace, findName(this.workspace, name), direction, maxDepth);
  }

  graph(name?: string): GraphReport {
    return graphReport(this.workspace.graph, name === undefined ? undefined : findName(this.workspace, name));
  }

  literals({ all }: { readonly all: boolean }): LiteralReport[] {
    return reportLiterals(this.workspace, all);
  }
}
