import type { RuleSettings } from '../model/config';
import type { Location, TextEdit } from '../model/location';
import type { DocumentRange, PlaceChoice } from '../protocol/commands';
import type { DocumentEdit } from '../protocol/messages';
import type { LineageService, PlaceItem } from '../service';

/** The editor's settings, which may differ from folder to folder. */
export interface Settings {
  readonly codeLens: boolean;
  readonly rules: RuleSettings;
}

export const DEFAULT_SETTINGS: Settings = { codeLens: true, rules: {} };

/** Files that are analysed together: a workspace folder, or one document on its own. */
export interface Project {
  readonly root: string;
  readonly name: string;
  readonly service: LineageService;
  readonly settings: Settings;
  /** True while files wait to be read, so that any answer may be incomplete. */
  readonly indexing: boolean;
  /** Whether its findings and gaps are shown. */
  readonly reports: boolean;
  /** Why its answers may leave something out, as a sentence for the user. */
  readonly caveat: string | undefined;
  /** False while its findings could be wrong: a file or a baseline is unread, or git is half-way through a switch. */
  isSettled(): boolean;
  /** Resolves once the service compares the files with the right revision. */
  catchUp(): Promise<void>;
  uriOf(path: string): string;
  /** Undefined where the client can only be pointed at the notebook's JSON. */
  cellUri(path: string, index: number): string | undefined;
  applySettings(settings: Settings): void;
}

export function documentRange(project: Project, { file, range, cell }: Location): DocumentRange {
  const uri = cell && project.cellUri(file, cell.index);
  return cell && uri !== undefined ? { uri, range: cell.range } : { uri: project.uriOf(file), range };
}

export function documentEdit(project: Project, edit: TextEdit): DocumentEdit {
  const target = documentRange(project, edit);
  const isInJson = edit.cell !== undefined && target.uri === project.uriOf(edit.file);
  return { ...target, newText: isInJson ? JSON.stringify(edit.newText).slice(1, -1) : edit.newText };
}

export function placeChoice(project: Project, { label, detail, location }: PlaceItem): PlaceChoice {
  return { label, detail, target: documentRange(project, location) };
}

export function withCaveat<Answer extends { readonly basis: string }>({ caveat }: Project, answer: Answer): Answer {
  return caveat ? { ...answer, basis: `${answer.basis} ${caveat}` } : answer;
}
