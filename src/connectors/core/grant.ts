/** A token that runs out. */
export interface Grant {
  readonly token: string;
  /** In milliseconds since 1970. */
  readonly expiresAt: number;
}

const MARGIN = 40_000;

/** Keeps a grant until shortly before it runs out. Calls that come while it is being renewed share the renewal. */
export function renewing(obtain: () => Promise<Grant>): () => Promise<string> {
  let grant: Grant | undefined;
  let renewal: Promise<Grant> | undefined;
  return async () => {
    if (grant && grant.expiresAt - MARGIN > Date.now()) return grant.token;
    grant = await (renewal ??= obtain().finally(() => (renewal = undefined)));
    return grant.token;
  };
}
