import { opendirSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  FileFilter,
  foreignParser,
  loadConfig,
  loadEvidence,
  type Overrides,
  readContent,
  withOverrides,
} from '../host';
import { causeOf } from '../host/io-error';
import type { Config } from '../model/config';
import type { FileContent } from '../model/file-content';
import { UserError } from '../model/user-error';
import { isAnalysable, isCode, isDbtArtifact, isSupport, LineageService } from '../service';
import type { WorkspaceOptions } from './options';
import { Progress } from './output/progress';
import { warn } from './output/write';
import { tuneForShortRun } from './tune-engine';

export interface OpenWorkspace {
  readonly service: LineageService;
  readonly filter: FileFilter;
  readonly files: ReadonlyMap<string, FileContent>;
}

/** A service that holds every file under the root. */
export async function openWorkspace(options: WorkspaceOptions): Promise<LineageService> {
  return (await readWorkspace(options)).service;
}

export async function readWorkspace(options: WorkspaceOptions): Promise<OpenWorkspace> {
  const root = rootOf(options);
  const config = await loadConfig(root);
  const filter = filterFor(root, config);
  const progress = new Progress();
  const files = new Map<string, FileContent>();
  progress.each('Reading files', filter.list(), (path) => files.set(path, readContent(root, path)));
  return { service: await serviceWith(files, config, options, progress), filter, files };
}

export async function serviceWith(
  files: ReadonlyMap<string, FileContent>,
  config: Config,
  options: WorkspaceOptions,
  progress = new Progress(),
): Promise<LineageService> {
  const evidence = await loadEvidence(rootOf(options));
  tuneForShortRun(files.size);
  const service = new LineageService(withOverrides(config, overridesOf(options)), foreignParser, evidence);
  progress.each('Parsing files', [...files], ([path, content]) => service.setFile(path, content));
  if (options.history) service.showHistory(true);
  progress.ahead('Working out the lineage', () => service.gaps());
  // A folder may hold nothing but a synced catalog.
  if (evidence.sets.length === 0 && ![...files.keys()].some(isCode)) {
    const cure = 'Check --root, .gitignore, and include and exclude in lineage-lens.yml.';
    await warn(`Found no SQL files in ${rootOf(options)}. ${cure}`);
  }
  return service;
}

export function filterFor(root: string, config: Config): FileFilter {
  return new FileFilter(root, config, { isAnalysable, isSupport, isDbtArtifact });
}

export function overridesOf(options: WorkspaceOptions): Overrides {
  return { dialect: options.dialect, variables: options.var };
}

export function rootOf(options: WorkspaceOptions): string {
  const root = resolve(options.root ?? '.');
  try {
    opendirSync(root).closeSync();
  } catch (error) {
    throw new UserError(`Cannot open ${root}: ${causeOf(error)}. Give --root a folder of SQL files.`);
  }
  return root;
}

/** For a command that only passes `--dialect` on. A service refuses a dialect that it does not know. */
export function requireKnownDialect({ dialect }: WorkspaceOptions): void {
  new LineageService({ dialect });
}
