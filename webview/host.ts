import type { HostMessage, PanelMessage } from '../src/protocol/panel';

/** Whatever supplies the views and opens the SQL. The rest of the panel does not know that it runs in an editor. */
export interface Host {
  send(message: PanelMessage): void;
  listen(receive: (message: HostMessage) => void): void;
}
