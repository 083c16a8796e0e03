import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { CodeLensRefreshRequest } from 'vscode-languageserver';
import { ANALYSIS_CHANGED } from '../protocol/messages';
import type { ServerContext } from './context';
import { DEBOUNCE_MS } from './debounce';
import { DiagnosticPublisher } from './diagnostic-publisher';
import { logFailure } from './log';
import { runSlice } from './slice';
import { statusOf } from './status';

/** Once changes have settled, sends what the client does not ask for: diagnostics, the status, a call for new lenses. */
export function announceChanges(context: ServerContext): void {
  const { connection, client, projects } = context;
  const diagnostics = new DiagnosticPublisher(context);
  let everythingChanged = false;
  let timer: NodeJS.Timeout | undefined;

  const announce = async (): Promise<void> => {
    if (everythingChanged) diagnostics.markEverythingStale();
    everythingChanged = false;
    const own = timer;
    for (const steps of [diagnostics.publishEarly(), diagnostics.publish()]) {
      let isLeft = true;
      while (isLeft) {
        isLeft = runSlice(() => !steps.next().done);
        await yieldToEventLoop();
        if (timer !== own) return;
      }
    }
    if (client.editorCommands) await connection.sendNotification(ANALYSIS_CHANGED, statusOf(projects));
    for (const folder of projects.folders) if (timer === own && folder.isSettled()) folder.service.prepareForEdits();
    if (client.codeLensRefresh) await connection.sendRequest(CodeLensRefreshRequest.type);
  };

  projects.onChange((change) => {
    everythingChanged ||= change === 'everything';
    clearTimeout(timer);
    timer = setTimeout(() => {
      announce().catch((error: unknown) => logFailure(connection, 'publish the analysis', error));
    }, DEBOUNCE_MS);
  });
}
