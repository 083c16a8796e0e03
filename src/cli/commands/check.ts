import { type Finding, SEVERITIES } from '../../model/finding';
import { count } from '../../model/text';
import { ExitStatus } from '../exit-status';
import { openWorkspace } from '../open-workspace';
import type { CheckOptions } from '../options';
import { printJson, withFlatPlace } from '../output/json';
import { severityStyle, style } from '../output/style';
import { lineAt, printList } from '../output/text';

export async function check(options: CheckOptions): Promise<ExitStatus> {
  const service = await openWorkspace(options);
  const findings = service.findings();
  const threshold = SEVERITIES.indexOf(options.failOn);
  const failing = findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= threshold).length;

  if (options.format === 'json') {
    await printJson({ findings: findings.map(findingJson) }, service.gaps(), service.basis());
  } else {
    await printList(findings.map(findingLine), summarise(findings.length, failing), service.basis());
  }
  return failing > 0 ? ExitStatus.findings : ExitStatus.fine;
}

function findingJson(finding: Finding): object {
  return withFlatPlace({ ...finding, related: finding.related.map(withFlatPlace) });
}

function findingLine({ location, severity, message, rule }: Finding): string {
  return lineAt(location, `${severityStyle[severity](severity)}: ${style.plain(message)} ${style.quiet(`[${rule}]`)}`);
}

function summarise(found: number, failing: number): string {
  return found === 0 ? 'No findings.' : `${count(found, 'finding')}, ${failing || 'none'} failing the check.`;
}
