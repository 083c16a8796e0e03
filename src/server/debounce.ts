/** Longer than the pause between two keystrokes, so that a half-typed word is not warned about. */
export const DEBOUNCE_MS = 200;
