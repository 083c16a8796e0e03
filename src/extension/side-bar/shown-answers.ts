import type { Requests } from '../../protocol/messages';
import type { OutlineMethod, ShownAnswer } from '../../protocol/outline';
import type { LineageClient } from '../lineage-client';

/** Asks the server, and remembers the digests of the answers that the rows were made from. */
export class ShownAnswers {
  /** Undefined for a request that failed. */
  private readonly shown = new Map<string, Promise<ShownAnswer | undefined>>();

  constructor(private readonly server: Pick<LineageClient, 'request'>) {}

  async request<Method extends OutlineMethod>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']['value']> {
    const answer = this.server.request(method, params);
    this.shown.set(
      JSON.stringify([method, params]),
      answer.then(
        ({ digest }) => ({ method, params, digest }),
        () => undefined,
      ),
    );
    return (await answer).value;
  }

  async stillHold(): Promise<boolean> {
    const shown = await Promise.all(this.shown.values());
    if (!shown.every((answer) => answer !== undefined)) return false;
    return this.server.request('lineageLens/outline/holds', { shown }).catch(() => false);
  }

  forget(): void {
    this.shown.clear();
  }
}
