import type { Connection, WorkDoneProgressReporter } from 'vscode-languageserver';
import { logFailure } from './log';
import type { Progress } from './read-queue';

/** How indexing shows itself to the user. */
export interface IndexMonitor {
  /** Shows nothing until its first report, so that reading one changed file does not flash a progress bar. */
  progress(folderName: string): Progress;
  failed(task: string, error: unknown): void;
}

export function indexMonitor(connection: Connection): IndexMonitor {
  return {
    progress: (folderName) => lazyProgress(connection, `Lineage Lens: indexing ${folderName}`),
    failed: (task, error) => logFailure(connection, task, error),
  };
}

function lazyProgress(connection: Connection, title: string): Progress {
  // Indexing never waits for the client to accept the progress bar, and goes on if it refuses.
  let reporter: Promise<WorkDoneProgressReporter | undefined> | undefined;
  const begin = async (): Promise<WorkDoneProgressReporter | undefined> => {
    const created = await connection.window.createWorkDoneProgress().catch(() => undefined);
    created?.begin(title, 0);
    return created;
  };
  return {
    report(done, total) {
      reporter ??= begin();
      if (total > 0) void reporter.then((bar) => bar?.report((100 * done) / total, `${done} of ${total} files`));
    },
    end() {
      void reporter?.then((bar) => bar?.done());
    },
  };
}
