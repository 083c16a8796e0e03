import {
  createConnection,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type InitializeResult,
} from 'vscode-languageserver/node';
import { REINDEX_COMMAND } from '../protocol/commands';
import { announceChanges } from './announcer';
import { readClientFeatures } from './client-features';
import type { Feature, ServerContext } from './context';
import { provideCodeActions } from './features/code-actions';
import { provideCodeLens } from './features/code-lens';
import { provideGaps } from './features/gaps';
import { provideGraph } from './features/graph';
import { provideHover } from './features/hover';
import { provideNavigation } from './features/navigation';
import { indexMonitor } from './index-monitor';
import { Projects } from './projects';
import { followSettings } from './settings';
import { followDocuments, followWorkspace } from './sync';

const FEATURES: readonly Feature[] = [
  provideCodeActions,
  provideCodeLens,
  provideGaps,
  provideGraph,
  provideHover,
  provideNavigation,
];

export interface ServerOptions {
  /** The folder to analyse when the client names none. */
  readonly root?: string | undefined;
  /** Wins over the configuration. */
  readonly dialect?: string | undefined;
}

/** Speaks the language server protocol on standard input and output, until the client ends the process. */
export function startServer(options: ServerOptions = {}): void {
  const connection = createConnection(process.stdin, process.stdout);
  connection.onInitialize((params) => initialize(connection, params, options));
  connection.listen();
}

function initialize(connection: Connection, params: InitializeParams, options: ServerOptions): InitializeResult {
  const projects = new Projects(
    indexMonitor(connection),
    options.dialect === undefined ? {} : { dialect: options.dialect },
  );
  const context: ServerContext = { connection, projects, client: readClientFeatures(params) };

  followDocuments(context);
  connection.onInitialized(() => {
    announceChanges(context);
    followSettings(context);
    followWorkspace(context, params, options.root);
  });
  connection.onExecuteCommand(async ({ command }) => {
    if (command === REINDEX_COMMAND) await projects.reindex();
  });

  return {
    serverInfo: { name: 'Lineage Lens' },
    capabilities: FEATURES.reduce<InitializeResult['capabilities']>(
      (capabilities, provide) => ({ ...capabilities, ...provide(context) }),
      {
        textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
        workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
        executeCommandProvider: { commands: [REINDEX_COMMAND] },
      },
    ),
  };
}
