import {
  createConnection,
  TextDocuments,
  TextDocumentSyncKind,
  type Connection,
  type InitializeParams,
  type InitializeResult,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import type { Overrides } from '../host';
import { REINDEX_COMMAND } from '../protocol/commands';
import { TRUST_GRANTED } from '../protocol/messages';
import { announceChanges } from './announcer';
import { DROP_CANCELLED } from './cancellation';
import { readClientFeatures } from './client-features';
import type { Feature, ServerContext } from './context';
import { provideCodeActions } from './features/code-actions';
import { provideCodeLens } from './features/code-lens';
import { provideDeadEnds } from './features/dead-ends';
import { provideDialect } from './features/dialect';
import { provideEvidence } from './features/evidence';
import { provideGaps } from './features/gaps';
import { provideGraph } from './features/graph';
import { provideHover } from './features/hover';
import { provideImpact } from './features/impact';
import { provideNavigation } from './features/navigation';
import { provideOutline } from './features/outline';
import { provideRename } from './features/rename';
import { indexMonitor } from './index-monitor';
import { CellUris } from './notebooks/cell-uris';
import { followNotebooks } from './notebooks/sync';
import { Projects } from './projects';
import type { Session } from './session';
import { followSettings } from './settings';
import { followDocuments, followWorkspace } from './sync';

const FEATURES: readonly Feature[] = [
  followNotebooks,
  provideCodeActions,
  provideCodeLens,
  provideDeadEnds,
  provideDialect,
  provideEvidence,
  provideGaps,
  provideGraph,
  provideHover,
  provideImpact,
  provideNavigation,
  provideOutline,
  provideRename,
];

export interface ServerOptions {
  /** The folder to analyse when the client names none. */
  readonly root?: string | undefined;
  readonly overrides?: Overrides;
}

/** Speaks the language server protocol on standard input and output, until the client ends the process. */
export function startServer(options: ServerOptions = {}): void {
  const connection = createConnection(process.stdin, process.stdout, { connectionStrategy: DROP_CANCELLED });
  connection.onInitialize((params) => initialize(connection, params, options));
  connection.listen();
}

function initialize(
  connection: Connection,
  params: InitializeParams,
  { root, overrides = {} }: ServerOptions,
): InitializeResult {
  const client = readClientFeatures(params);
  const session: Session = { overrides, trusted: client.trusted, cells: new CellUris(client.editorCommands) };
  const projects = new Projects(indexMonitor(connection), session);
  const context: ServerContext = { connection, projects, client, documents: new TextDocuments(TextDocument) };

  connection.onNotification(TRUST_GRANTED, () => {
    session.trusted = true;
  });
  followDocuments(context);
  connection.onInitialized(() => {
    announceChanges(context);
    followSettings(context);
    followWorkspace(context, params, root);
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
