import type { Diagnostic } from 'vscode-languageserver';
import { CONFIG_FILE } from '../host';
import type { ServerContext } from './context';
import { configDiagnostic, findingDiagnostic } from './diagnostics';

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
    for (const project of this.context.projects.all()) {
      if (project.indexing) continue;
      for (const path of project.service.takeStalePaths()) this.stale.add(project.uriOf(path));
    }
    for (const uri of this.stale) {
      const diagnostics = this.diagnosticsOf(uri);
      if (diagnostics === 'not yet') continue;
      this.stale.delete(uri);
      this.send(uri, diagnostics);
    }
  }

  private diagnosticsOf(uri: string): Diagnostic[] | 'not yet' {
    const { client, projects } = this.context;
    const file = projects.fileAt(uri);
    if (!file) {
      const problem = projects.folders.find((folder) => folder.pathOf(uri) === CONFIG_FILE)?.configProblem;
      return problem === undefined ? [] : [configDiagnostic(problem)];
    }
    const { project, path } = file;
    // A file that has not been read yet could disprove a finding.
    if (project.indexing) return 'not yet';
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
