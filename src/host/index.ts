export { CONFIG_FILE } from '../model/config';
export {
  configIn,
  loadConfig,
  type Overrides,
  parseConfig,
  refuseMisnamedConfig,
  resemblesConfig,
  withOverrides,
} from './config';
export { addEdge, addExpectation, setDialect } from './edit-config';
export { loadEvidence } from './evidence/read';
export { FileFilter } from './file-filter';
export { foreignParser } from './foreign-parser';
export { Repository } from './git/repository';
export type { Snapshot } from './git/snapshot';
export { type GitState, gitState, NO_GIT } from './git/state';
export { storedFiles } from './git/stored-files';
export { installHook } from './hook/install-hook';
export { DBT_PROJECT_FILE, type FileKinds } from './path-rules';
export { neededText, readContent } from './read-content';
