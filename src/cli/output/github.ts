import type { Severity } from '../../model/finding';
import { printable } from '../../model/printable';
import type { Annotation } from './annotation';

const COMMANDS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  information: 'notice',
  hint: 'notice',
};

/** GitHub Actions' workflow commands. The basis comes first, because GitHub shows only a step's first few notices. */
export function* githubLines(annotations: readonly Annotation[], prefix: string, basis: string): Generator<string> {
  yield `::notice title=Lineage Lens::${data(basis)}`;
  for (const { rule, severity, message, location, acknowledged } of annotations) {
    const { start, end } = location.range;
    const properties = [
      `file=${property(prefix + location.file)}`,
      `line=${start.line + 1}`,
      `endLine=${end.line + 1}`,
      // GitHub takes columns only within one line.
      ...(start.line === end.line ? [`col=${start.character + 1}`, `endColumn=${end.character + 1}`] : []),
      `title=${rule}`,
    ];
    const text = acknowledged === undefined ? message : `${message} Acknowledged: ${acknowledged}`;
    yield `::${COMMANDS[severity]} ${properties.join(',')}::${data(text)}`;
  }
}

function data(text: string): string {
  return printable(text.replace(/[%\r\n]/g, encodeURIComponent));
}

function property(text: string): string {
  return data(text).replace(/[:,]/g, encodeURIComponent);
}
