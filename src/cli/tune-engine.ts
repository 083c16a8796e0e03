import { setFlagsFromString } from 'node:v8';

/**
 * Suits V8 to a run of seconds that keeps most of what it allocates: inlining costs more to compile than it saves, and
 * the young generation may as well grow at once. Only for the V8 of Node 20, where this was measured, since a release
 * that lacks a flag complains of it on standard error.
 */
export function tuneForShortRun(): void {
  if (process.versions.v8.startsWith('11.')) setFlagsFromString('--no-turbo-inlining --semi-space-growth-factor=16');
}
