export { CONFIG_FILE } from '../model/config';
export { addExpectation, configIn, loadConfig, parseConfig } from './config';
export { FileFilter } from './file-filter';
export { Repository } from './git/repository';
export { readContent } from './read-content';
