import type { Page } from 'playwright-core';
import type { GraphFocus } from '../../../src/model/graph-view';
import { type HostMessage, matchTables, type PanelMessage, type ViewRequest } from '../../../src/protocol/panel';
import type { LineageService } from '../../../src/service';

export const ROOT = 'file:///warehouse';

/** The extension's side of the protocol, answered straight from a service. */
export class EditorHost {
  readonly received: PanelMessage[] = [];
  private request: ViewRequest;

  constructor(
    private readonly page: Page,
    readonly service: LineageService,
    focus: GraphFocus,
  ) {
    this.request = { root: ROOT, focus, scope: {} };
  }

  sent<Type extends PanelMessage['type']>(type: Type) {
    return this.received.filter((message): message is Extract<PanelMessage, { type: Type }> => message.type === type);
  }

  async receive(message: PanelMessage): Promise<void> {
    this.received.push(message);
    if (message.type === 'ready') await this.answer('open');
    if (message.type === 'search') await this.post(matchTables(this.service.tableChoices(), message.text));
    if (message.type === 'load') {
      this.request = { root: message.root, focus: message.focus, scope: message.scope };
      await this.answer('update');
    }
  }

  /** As a serializer does: only the subject survives a window reload. */
  restart(root: string, focus: GraphFocus): void {
    this.request = { root, focus, scope: {} };
    this.received.length = 0;
  }

  open(focus: GraphFocus): Promise<void> {
    this.request = { root: ROOT, focus, scope: {} };
    return this.answer('open');
  }

  edit(path: string, text: string): Promise<void> {
    this.service.setFile(path, text);
    return this.answer('update');
  }

  /** Through JSON, as VS Code sends it. */
  async post(message: HostMessage): Promise<void> {
    await this.page.evaluate(
      (json) => dispatchEvent(new MessageEvent('message', { data: JSON.parse(json) as unknown })),
      JSON.stringify(message),
    );
  }

  private answer(cause: 'open' | 'update'): Promise<void> {
    const { request } = this;
    const view = this.service.graphView(request.focus, request.scope);
    return this.post(view ? { type: 'view', view, cause, request } : { type: 'missing', cause, request });
  }
}
