export { CONFIG_FILE } from '../model/config';
export { addExpectation, configIn, loadConfig, parseConfig } from './config';
export { FileFilter } from './file-filter';
export { Repository } from './git/repository';
export type { Snapshot } from './git/snapshot';
export { storedFiles } from './git/stored-files';
export { installHook } from './hook/install-hook';
export { readContent } from './read-content';
