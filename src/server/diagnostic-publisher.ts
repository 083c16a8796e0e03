import type { Diagnostic } from 'vscode-languageserver';
import { CONFIG_FILE } from '../host';
import type { ServerContext } from './context';
import { configDiagnostic, findingDiagnostic } from './diagnostics';
import type { Project } from './project';

const NONE = JSON.stringify([]);

/** Keeps the client's diagnostics current for the whole workspace, and sends only those that differ. */
export class DiagnosticPublisher {
  /** What the client shows, as JSON, for each document that has any. */
  private readonly shown = new Map<string, string>();
  private readonly stale = new Set<string>();

  constructor(private readonly context: ServerContext) {}

  markEverythingStale(): void {
    const { projects } = this.context;
    for (const uri of this.shown.keys()) this.stale.add(uri);
    for (const folder of projects.folders) this.stale.add(folder.uriOf(CONFIG_FILE));
    for (const project of projects.all()) {
      for (const path of project.service.paths()) this.stale.add(project.uriOf(path));
    }
  }

  publish(): void {
    const settled = new Set(this.context.projects.all().filter((project) => project.isSettled()));
    for (const project of settled) {
      for (const path of project.service.takeStalePaths()) this.stale.add(project.uriOf(path));
    }
    for (const uri of this.stale) {
      const diagnostics = this.diagnosticsOf(uri, settled);
      if (diagnostics === 'not yet') continue;
      this.stale.delete(uri);
      this.send(uri, diagnostics);
    }
  }

  private diagnosticsOf(uri: string, settled: ReadonlySet<Project>): Diagnostic[] | 'not yet' {
    const { client, projects } = this.context;
    const configured = projects.folders.find((folder) => folder.pathOf(uri) === CONFIG_FILE);
    if (configured?.configProblem !== undefined) return [configDiagnostic(configured.configProblem)];
    const file = configured ? { project: configured, path: CONFIG_FILE } : projects.fileAt(uri);
    if (!file) return [];
    const { project, path } = file;
    // A file or a baseline that has not been read yet could disprove a finding.
    if (!settled.has(project)) return 'not yet';
    if (!project.reports) return [];
    return project.service.findings(path).map((finding) => findingDiagnostic(project, finding, client));
  }

  private send(uri: string, diagnostics: Diagnostic[]): void {
    const json = JSON.stringify(diagnostics);
    if (json === (this.shown.get(uri) ?? NONE)) return;
    if (json === NONE) this.shown.delete(uri);
    else this.shown.set(uri, json);
    void this.context.connection.sendDiagnostics({ uri, diagnostics });
  }
}
