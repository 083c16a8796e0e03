import { version } from '../../../package.json';
import type { Severity } from '../../model/finding';
import type { Location } from '../../model/location';
import { describeRules } from '../../service';
import type { Annotation } from './annotation';

const LEVELS: Readonly<Record<Severity, string>> = {
  error: 'error',
  warning: 'warning',
  information: 'note',
  hint: 'note',
};

export function sarifLog(annotations: readonly Annotation[], prefix: string, basis: string): object {
  const rules = describeRules().map(({ name, summary }) => ({ id: name, shortDescription: { text: summary } }));
  const run = {
    tool: { driver: { name: 'Lineage Lens', version, rules } },
    invocations: [
      { executionSuccessful: true, toolExecutionNotifications: [{ level: 'note', message: plain(basis) }] },
    ],
    columnKind: 'utf16CodeUnits',
    results: annotations.map((annotation) => resultOf(annotation, prefix)),
  };
  return { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
}

function resultOf({ rule, severity, message, location, related, acknowledged }: Annotation, prefix: string): object {
  return {
    ruleId: rule,
    level: LEVELS[severity],
    message: plain(message),
    locations: [placeOf(location, prefix)],
    relatedLocations: related.map((place, id) => ({
      id,
      message: plain(place.message),
      ...placeOf(place.location, prefix),
    })),
    suppressions: acknowledged === undefined ? [] : [{ kind: 'inSource', justification: acknowledged }],
  };
}

function placeOf({ file, range: { start, end } }: Location, prefix: string): object {
  const uri = (prefix + file).split('/').map(encodeURIComponent).join('/');
  const region = {
    startLine: start.line + 1,
    startColumn: start.character + 1,
    endLine: end.line + 1,
    endColumn: end.character + 1,
  };
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}

/** In a SARIF message, square brackets make a link. */
function plain(text: string): object {
  return { text: text.replace(/[[\]]/g, '\\$&') };
}
