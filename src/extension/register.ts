import * as vscode from 'vscode';
import { showFailure } from './failure';

type Command = (argument: never) => Promise<void> | undefined;

/** A failure may quote the workspace's names, and VS Code's own notice of one would draw links in them. */
export function register(commands: Readonly<Record<string, Command>>): vscode.Disposable {
  const registered = Object.entries(commands).map(([name, run]) =>
    vscode.commands.registerCommand(name, (argument: never) => run(argument)?.catch(showFailure)),
  );
  return vscode.Disposable.from(...registered);
}
