import { type Difference, impactOf } from '../impact';
import { CONFIG_FILE, type Expectation, type RuleSettings } from '../model/config';
import type { Finding } from '../model/finding';
import { type Impact, NO_IMPACT } from '../model/impact';
import { checkFile, type RuleResult } from '../rules';
import { describeDivergence, placeOfDivergence, ruleDivergence } from '../rules/rule-divergence';
import { pathsIn } from '../rules/schema-break';
import type { Workspace } from '../workspace/workspace';
import type { Baseline } from './baseline';
import { checkExpectations, type ExpectationResults } from './expectations';
import { findingsOf } from './findings';

/** Runs the rules, keeping what they share between files until the workspace changes. */
export class Checker {
  private settings: RuleSettings;
  private knownImpact: { readonly difference: Difference; readonly impact: Impact } | undefined;
  private knownExpectations: { readonly version: number; readonly results: ExpectationResults } | undefined;
  /** The files that last had findings which depend on the whole workspace, and what those came from. */
  private global: { readonly from: readonly unknown[]; readonly paths: readonly string[] } = { from: [], paths: [] };

  constructor(
    private readonly workspace: Workspace,
    private readonly baseline: Baseline,
  ) {
    this.settings = workspace.config.rules ?? {};
  }

  /** The configuration wins over the editor's settings, so that a team sees what its CI sees. */
  setSettings(settings: RuleSettings): void {
    this.settings = { ...settings, ...this.workspace.config.rules };
    this.workspace.markAllStale();
    this.global = { ...this.global, from: [] };
  }

  impact(): Impact {
    const difference = this.baseline.difference();
    if (this.knownImpact?.difference !== difference)
      this.knownImpact = difference && { difference, impact: impactOf(difference) };
    return this.lastImpact;
  }

  /** As it was when last asked for. */
  get lastImpact(): Impact {
    return this.knownImpact?.impact ?? NO_IMPACT;
  }

  private expectations(): ExpectationResults {
    const { version } = this.workspace.graph;
    if (this.knownExpectations?.version !== version)
      this.knownExpectations = { version, results: checkExpectations(this.workspace) };
    return this.knownExpectations.results;
  }

  results(path: string, impact = this.impact()): RuleResult[] {
    const { workspace } = this;
    const file = workspace.file(path);
    if (!file) return [];
    const { source, gaps, comments } = file;
    const { divergences } = this.expectations();
    const quote = (name: string, key?: string): string => file.dialect.quote(name, key);
    return checkFile(
      {
        graph: workspace.graph,
        impact,
        divergences,
        source,
        gaps,
        comments,
        statements: workspace.statementsOf(path),
        quote,
      },
      this.settings,
    );
  }

  findings(path: string): Finding[] {
    return path === CONFIG_FILE ? this.inConfiguration() : findingsOf(this.results(path));
  }

  /** A business rule whose column has no place in the code is reported where the rule is written. */
  private inConfiguration(): Finding[] {
    const { graph } = this.workspace;
    const severity = this.settings[ruleDivergence.name] ?? ruleDivergence.severity;
    if (severity === 'off') return [];
    const { divergences, unplaced } = this.expectations();
    const finding = ({ line = 0 }: Expectation, message: string): Finding => {
      const range = { start: { line, character: 0 }, end: { line: line + 1, character: 0 } };
      return { rule: ruleDivergence.name, severity, message, location: { file: CONFIG_FILE, range }, related: [] };
    };
    return [
      ...unplaced.map(({ expectation, message }) => finding(expectation, message)),
      ...divergences
        .filter((divergence) => !placeOfDivergence(graph, divergence))
        .map((divergence) => ({
          ...finding(divergence.expectation, describeDivergence(divergence, graph)),
          ...(divergence.isSilence && severity !== 'hint' && { severity: 'information' as const }),
        })),
    ];
  }

  takeStalePaths(): string[] {
    const stale = this.workspace.takeStalePaths();
    const [impact, expectations] = [this.impact(), this.expectations()];
    const previous = this.global;
    if (previous.from[0] === impact && previous.from[1] === expectations) return stale;

    const diverging = expectations.divergences.map(
      (divergence) => placeOfDivergence(this.workspace.graph, divergence)?.source.path ?? CONFIG_FILE,
    );
    const paths = [...pathsIn(impact), ...diverging, ...(expectations.unplaced.length > 0 ? [CONFIG_FILE] : [])];
    this.global = { from: [impact, expectations], paths };
    return [...new Set([...stale, ...previous.paths, ...paths])].sort();
  }
}
