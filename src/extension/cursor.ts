import * as vscode from 'vscode';
import type { Position } from '../model/location';

export function cursor(): { uri: string; position: Position } | undefined {
  const editor = vscode.window.activeTextEditor;
  if (!editor) return undefined;
  const { line, character } = editor.selection.active;
  return { uri: editor.document.uri.toString(), position: { line, character } };
}
