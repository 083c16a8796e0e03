import type { ServerCapabilities } from 'vscode-languageserver';
import { CONFIG_FILE, setDialect } from '../../host';
import { answer, type ServerContext } from '../context';

export function provideDialect({ connection, projects }: ServerContext): ServerCapabilities {
  answer(connection, 'lineageLens/dialectOf', ({ uri }) => {
    const file = projects.documentAt(uri);
    const choice = file?.project.service.dialectOf(file.path);
    if (!file || !choice) return null;
    const { project, path } = file;
    const { name, reason, canBeSet } = choice;
    const hasSay = canBeSet && projects.isFolder(project);
    return { name, reason, path, configUri: hasSay ? project.uriOf(CONFIG_FILE) : undefined };
  });
  answer(connection, 'lineageLens/configWithDialect', ({ text, name, pattern }) => setDialect(text, name, pattern));
  return {};
}
