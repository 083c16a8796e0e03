import { DiagnosticSeverity, Range, type Diagnostic } from 'vscode-languageserver';
import { CONFIG_FILE } from '../host';
import type { Finding, Severity } from '../model/finding';
import type { ClientFeatures } from './client-features';
import { documentRange, type Project } from './project';

const SOURCE = 'Lineage Lens';

const LSP_SEVERITIES: Readonly<Record<Severity, DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function findingDiagnostic(project: Project, finding: Finding, client: ClientFeatures): Diagnostic {
  const diagnostic: Diagnostic = {
    range: documentRange(project, finding.location).range,
    severity: LSP_SEVERITIES[finding.severity],
    code: finding.rule,
    source: SOURCE,
    message: finding.message,
  };
  if (client.relatedInformation && finding.related.length > 0) {
    diagnostic.relatedInformation = finding.related.map(({ message, location }) => ({
      message,
      location: documentRange(project, location),
    }));
  }
  return diagnostic;
}

/** The host words a problem for a terminal, with `file:line` in front where it knows the line. */
export function configDiagnostic(problem: string): Diagnostic {
  const place = problem.startsWith(CONFIG_FILE) ? /^[^:]+:(?:(\d+):)? /.exec(problem) : null;
  const line = Number(place?.[1] ?? 1) - 1;
  return {
    range: Range.create(line, 0, line + 1, 0),
    severity: DiagnosticSeverity.Error,
    code: 'configuration',
    source: SOURCE,
    message: `${problem.slice(place?.[0].length)}\nUntil this is mended, the default configuration is used.`,
  };
}
