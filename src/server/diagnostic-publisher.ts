import type { Diagnostic } from 'vscode-languageserver';
import { CONFIG_FILE } from '../host';
import { groupBy } from '../model/collections';
import type { Finding } from '../model/finding';
import type { Steps } from '../model/steps';
import type { ServerContext } from './context';
import { configDiagnostic, findingDiagnostic } from './diagnostics';
import { documentRange, type Project } from './project';
import type { ProjectFile } from './projects';

/** One file's diagnostics by document: the file itself, or each of a notebook's cells. */
type ByDocument = ReadonlyMap<string, Diagnostic[]>;

/** Keeps the client's diagnostics current for the whole workspace, and sends only those that differ. */
export class DiagnosticPublisher {
  /** What the client shows, as JSON, for each file and each of its documents that has any. */
  private readonly shown = new Map<string, ReadonlyMap<string, string>>();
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

  /** An edit that reaches many statements gets its own file's diagnostics without waiting for them all. */
  *publishEarly(): Steps {
    const { projects } = this.context;
    const open = [...projects.openUris()];
    for (const project of projects.folders.filter((folder) => folder.isSettled())) {
      const early = yield* project.service.earlyFindings(open.flatMap((uri) => project.pathOf(uri) ?? []));
      // Git may have begun to change the files meanwhile.
      if (early.size === 0 || !project.isSettled() || projects.hasNested(project)) continue;
      for (const [path, findings] of early) this.send(project.uriOf(path), this.byDocument(project, findings));
    }
  }

  /** Open files go first. The steps may be dropped at any point: what is left stays stale. */
  *publish(): Steps {
    const { projects } = this.context;
    const settled = new Set(projects.all().filter((project) => project.isSettled()));
    // Asking who owns a file goes to the disk, which is too slow for the thousands that a hub's change marks.
    const owned = new Map<string, ProjectFile>();
    for (const project of settled) {
      while (project.service.advance()) yield;
      for (const path of project.service.takeStalePaths()) {
        const uri = project.uriOf(path);
        this.stale.add(uri);
        if (projects.isSoleOwner(project, path)) owned.set(uri, { project, path });
      }
    }
    const open = [...projects.openUris()].filter((uri) => this.stale.has(uri));
    for (const uri of new Set([...open, ...this.stale])) {
      const file = owned.get(uri);
      const diagnostics = file ? this.findingsIn(file) : this.diagnosticsOf(uri, settled);
      if (diagnostics !== 'not yet') {
        this.stale.delete(uri);
        this.send(uri, diagnostics);
      }
      yield;
    }
  }

  private diagnosticsOf(uri: string, settled: ReadonlySet<Project>): ByDocument | 'not yet' {
    const { projects } = this.context;
    const configured = projects.folders.find((folder) => folder.pathOf(uri) === CONFIG_FILE);
    if (configured?.configProblem !== undefined) return new Map([[uri, [configDiagnostic(configured.configProblem)]]]);
    const file = configured ? { project: configured, path: CONFIG_FILE } : projects.fileAt(uri);
    if (!file) return new Map();
    // A file or a baseline that has not been read yet could disprove a finding.
    return settled.has(file.project) ? this.findingsIn(file) : 'not yet';
  }

  private findingsIn({ project, path }: ProjectFile): ByDocument {
    return this.byDocument(project, project.reports ? project.service.findings(path) : []);
  }

  private byDocument(project: Project, all: readonly Finding[]): ByDocument {
    const groups = groupBy(all, ({ location }) => documentRange(project, location).uri);
    return new Map(
      [...groups].map(([document, findings]) => [
        document,
        findings.map((finding) => findingDiagnostic(project, finding, this.context.client)),
      ]),
    );
  }

  private send(file: string, wanted: ByDocument): void {
    const before = this.shown.get(file);
    const after = new Map([...wanted].map(([uri, diagnostics]) => [uri, JSON.stringify(diagnostics)]));
    if (after.size > 0) this.shown.set(file, after);
    else this.shown.delete(file);
    for (const uri of new Set([...(before?.keys() ?? []), ...after.keys()])) {
      if (before?.get(uri) === after.get(uri)) continue;
      void this.context.connection.sendDiagnostics({ uri, diagnostics: wanted.get(uri) ?? [] });
    }
  }
}
