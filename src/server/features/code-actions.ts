import { isDeepStrictEqual } from 'node:util';
import { CodeActionKind, type CodeAction, type ServerCapabilities, type WorkspaceEdit } from 'vscode-languageserver';
import { addExpectation } from '../../host';
import type { Finding } from '../../model/finding';
import type { Position, Range, TextEdit } from '../../model/location';
import type { ClientFeatures } from '../client-features';
import { answer, editorCommand, type ServerContext } from '../context';
import { findingDiagnostic } from '../diagnostics';
import { positionIn, rangeIn } from '../in-document';
import { documentEdit, documentRange, type Project } from '../project';
import { recordRuleActions } from './record-rule';

const PLACEHOLDER_REASON = 'TODO: say why';

export function provideCodeActions(context: ServerContext): ServerCapabilities {
  const { connection, client, projects } = context;
  answer(connection, 'lineageLens/acknowledgement', ({ uri, range, rule, reason }) => {
    const file = projects.documentAt(uri);
    const finding = file?.project.service
      .findings(file.path)
      .find((found) => found.rule === rule && isDeepStrictEqual(rangeIn(file, found.location)?.start, range.start));
    const edit = finding && file?.project.service.acknowledge(finding, reason);
    return file && edit ? documentEdit(file.project, edit) : null;
  });
  answer(connection, 'lineageLens/configWithRule', ({ text, column, rule, sources }) =>
    addExpectation(text, { column, rule, sources }),
  );
  if (!client.codeActionLiterals) return {};

  connection.onCodeAction(async ({ textDocument, range, context: { only } }): Promise<CodeAction[]> => {
    const wanted = (kind: CodeActionKind): boolean =>
      !only || only.includes(kind) || only.includes(CodeActionKind.Empty);
    const file = projects.documentAt(textDocument.uri);
    if (!file || file.project.indexing || !file.project.reports) return [];
    const { project, path } = file;
    const fixes = (wanted(CodeActionKind.QuickFix) ? project.service.findings(path) : [])
      .filter((finding) => overlap(rangeIn(file, finding.location), range))
      .flatMap((finding) => actionsFor(project, finding, client));
    if (!wanted(CodeActionKind.Refactor)) return fixes;
    return [...fixes, ...(await recordRuleActions(context, file, positionIn(file, range.start)))];
  });
  return { codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix, CodeActionKind.Refactor] } };
}

function actionsFor(project: Project, finding: Finding, client: ClientFeatures): CodeAction[] {
  const fixes = project.service.quickFixes(finding).map(({ title, location, newText }) => ({
    title,
    edit: workspaceEdit(project, { ...location, newText }),
  }));
  const diagnostics = [findingDiagnostic(project, finding, client)];
  return [...fixes, ...acknowledgeActions(project, finding, client)].map((action) => ({
    ...action,
    kind: CodeActionKind.QuickFix,
    diagnostics,
  }));
}

function acknowledgeActions(project: Project, finding: Finding, client: ClientFeatures): CodeAction[] {
  const { rule, location } = finding;
  const edit = project.service.canAcknowledge(rule) && project.service.acknowledge(finding, PLACEHOLDER_REASON);
  if (!edit) return [];
  if (!client.editorCommands) {
    return [{ title: `Acknowledge ${rule} with a comment`, edit: workspaceEdit(project, edit) }];
  }
  const title = `Acknowledge ${rule} with a reason…`;
  const target = { ...documentRange(project, location), rule };
  return [{ title, command: editorCommand(title, 'lineageLens.acknowledge', target) }];
}

function workspaceEdit(project: Project, edit: TextEdit): WorkspaceEdit {
  const { uri, range, newText } = documentEdit(project, edit);
  return { changes: { [uri]: [{ range, newText }] } };
}

function overlap(a: Range | undefined, b: Range): boolean {
  return a !== undefined && !isBefore(a.end, b.start) && !isBefore(b.end, a.start);
}

function isBefore(a: Position, b: Position): boolean {
  return a.line < b.line || (a.line === b.line && a.character < b.character);
}
