import { escapeHtml } from '../../model/html';
import { printable } from '../../model/printable';

/** It also shows the characters that would hide or reorder what a reader sees. */
export function html(text: string): string {
  return escapeHtml(printable(text));
}
