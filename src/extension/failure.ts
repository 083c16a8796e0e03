import * as vscode from 'vscode';
import { withoutLinks } from './literal-text';

export function reasonFor(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function showFailure(error: unknown): void {
  void vscode.window.showErrorMessage(withoutLinks(reasonFor(error)));
}
