import { FileFilter, loadConfig } from '../host';
import type { Config } from '../model/config';
import { UserError } from '../model/user-error';
import { isAnalysable, LineageService } from '../service';

/** Everything that depends on a folder's configuration, and is replaced when that changes. */
export interface FolderSetup {
  readonly service: LineageService;
  readonly filter: FileFilter;
  /** Why the configuration was set aside for the defaults. */
  readonly problem?: string;
}

export function defaultSetup(directory: string, overrides: Config): FolderSetup {
  return setUp(directory, overrides);
}

export async function loadSetup(directory: string, overrides: Config): Promise<FolderSetup> {
  try {
    return setUp(directory, { ...(await loadConfig(directory)), ...overrides });
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    return { ...defaultSetup(directory, overrides), problem: error.message };
  }
}

function setUp(directory: string, config: Config): FolderSetup {
  return { service: new LineageService(config), filter: new FileFilter(directory, config, isAnalysable) };
}
