import { URI, Utils } from 'vscode-uri';
import { foreignParser } from '../host';
import { isCode, LineageService } from '../service';
import { DEFAULT_SETTINGS, type Project, type Settings } from './project';
import type { Session } from './session';

/** An open document that no workspace folder takes in. */
export class LoneProject implements Project {
  readonly name: string;
  readonly path: string;
  readonly service: LineageService;
  readonly indexing = false;
  readonly caveat = 'This file is analysed on its own, apart from the workspace.';
  settings = DEFAULT_SETTINGS;

  constructor(
    readonly root: string,
    readonly reports: boolean,
    private readonly session: Session,
  ) {
    this.service = new LineageService(session.overrides, foreignParser);
    this.name = Utils.basename(URI.parse(root)) || 'Untitled';
    // The service goes by the file name, and an untitled buffer has no ending.
    const ending = session.cells.isOpen(root) ? '.ipynb' : '.sql';
    this.path = isCode(this.name) ? this.name : this.name + ending;
  }

  isSettled(): boolean {
    return true;
  }

  catchUp(): Promise<void> {
    return Promise.resolve();
  }

  uriOf(): string {
    return this.root;
  }

  cellUri(_path: string, index: number): string | undefined {
    return this.session.cells.uriOf(this.root, index);
  }

  applySettings(settings: Settings): void {
    this.settings = settings;
    this.service.setRuleSettings(settings.rules);
  }

  setText(text: string): void {
    if (this.service.paths().length === 0) this.service.setBaseline(this.path, text);
    this.service.setFile(this.path, text);
  }
}
