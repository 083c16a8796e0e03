import { FileFilter, foreignParser, loadConfig, loadEvidence, withOverrides } from '../host';
import type { Config } from '../model/config';
import { NO_EVIDENCE, type StoredEvidence } from '../model/evidence';
import { UserError } from '../model/user-error';
import { isAnalysable, isDbtArtifact, isSupport, LineageService } from '../service';

/** Everything that depends on a folder's configuration, and is replaced when that changes. */
export interface FolderSetup {
  readonly service: LineageService;
  /** Holds only the open files, and answers for them until `service` has analysed everything once. */
  preview: LineageService | undefined;
  readonly filter: FileFilter;
  /** Why the configuration was set aside for the defaults. */
  readonly problem?: string;
}

export function defaultSetup(directory: string, overrides: Config): FolderSetup {
  return setUp(directory, overrides, NO_EVIDENCE);
}

export async function loadSetup(directory: string, overrides: Config): Promise<FolderSetup> {
  const evidence = await loadEvidence(directory);
  try {
    return setUp(directory, withOverrides(await loadConfig(directory), overrides), evidence);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...setUp(directory, overrides, evidence), problem: error.message };
  }
}

function setUp(directory: string, config: Config, evidence: StoredEvidence): FolderSetup {
  const filter = new FileFilter(directory, config, { isAnalysable, isSupport, isDbtArtifact });
  return {
    service: new LineageService(config, foreignParser, evidence),
    preview: new LineageService(config, foreignParser),
    filter,
  };
}
