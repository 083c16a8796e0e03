import type { Config } from '../model/config';
import type { CellUris } from './notebooks/cell-uris';

/** What holds for every project of one server. */
export interface Session {
  /** Wins over each folder's configuration. */
  readonly overrides: Config;
  /** A repository's own configuration can make git run programs, so git waits for the user's trust. */
  trusted: boolean;
  readonly cells: CellUris;
}
