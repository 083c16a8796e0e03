import type { Finding } from '../../model/finding';

/** A finding for a code host to show on a line. */
export interface Annotation extends Finding {
  /** The reason given, if it is accepted as deliberate. */
  readonly acknowledged?: string | undefined;
}
