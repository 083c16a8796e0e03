import type { Requests } from '../../protocol/messages';
import type { LineageClient } from '../lineage-client';

/** Asks the server, and remembers the answers that the rows were made from. */
export class ShownAnswers {
  private readonly checks = new Map<string, () => Promise<boolean>>();

  constructor(private readonly server: LineageClient) {}

  async request<Method extends keyof Requests>(
    method: Method,
    params: Requests[Method]['params'],
  ): Promise<Requests[Method]['result']> {
    const ask = (): Promise<Requests[Method]['result']> => this.server.request(method, params);
    const answer = ask();
    this.checks.set(
      JSON.stringify([method, params]),
      async () => JSON.stringify(await answer) === JSON.stringify(await ask()),
    );
    return answer;
  }

  async stillHold(): Promise<boolean> {
    const results = await Promise.all([...this.checks.values()].map((check) => check().catch(() => false)));
    return results.every(Boolean);
  }

  forget(): void {
    this.checks.clear();
  }
}
