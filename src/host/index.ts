export { CONFIG_FILE, loadConfig, parseConfig } from './config';
export { FileFilter } from './file-filter';
export { readContent } from './read-content';
