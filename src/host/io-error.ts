import { getSystemErrorMap } from 'node:util';

/** The operating system's own words, without the code and the absolute path that Node adds: `permission denied`. */
export function causeOf(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const { errno } = error as NodeJS.ErrnoException;
  return (errno === undefined ? undefined : getSystemErrorMap().get(errno)?.[1]) ?? error.message;
}

/** For look-ups in which a failure only means that the thing is not there. */
export function attempt<T>(lookUp: () => T): T | undefined {
  try {
    return lookUp();
  } catch {
    return undefined;
  }
}
