import { Repository } from '../../host';
import { CONFIG_FILE } from '../../model/config';
import { type Finding, SEVERITIES } from '../../model/finding';
import { count } from '../../model/text';
import { UserError } from '../../model/user-error';
import { ExitStatus } from '../exit-status';
import { type OpenWorkspace, readWorkspace, rootOf } from '../open-workspace';
import type { CheckOptions } from '../options';
import { printAnnotations } from '../output/annotations';
import { printJson, withFlatPlace } from '../output/json';
import { severityStyle, style } from '../output/style';
import { lineAt, printList } from '../output/text';
import { warn } from '../output/write';
import { compareWorkingTree } from '../revisions';

const NO_GOLD = `No table is in the gold layer, so no literal is warned of; see "layers" in ${CONFIG_FILE}.`;

export async function check(options: CheckOptions): Promise<ExitStatus> {
  const [repository, workspace] = await Promise.all([Repository.open(rootOf(options)), readWorkspace(options)]);
  if (repository) await compareWithHead(workspace, repository);
  const { service } = workspace;
  const findings = service.findings();
  const threshold = SEVERITIES.indexOf(options.failOn);
  const failing = findings.filter(({ severity }) => SEVERITIES.indexOf(severity) <= threshold).length;

  if (options.format === 'json') {
    await printJson({ findings: findings.map(findingJson) }, service.gaps(), service.basis());
  } else if (options.format === 'text') {
    const basis = service.hasGoldTable() ? service.basis() : `${NO_GOLD} ${service.basis()}`;
    await printList(findings.map(findingLine), summarise(findings.length, failing), basis);
  } else {
    await printAnnotations(options.format, findings, repository?.prefix ?? '', service.basis());
  }
  return failing > 0 ? ExitStatus.findings : ExitStatus.fine;
}

/** Only schema-break needs git, so a failure there does not stop the other rules. */
async function compareWithHead(workspace: OpenWorkspace, repository: Repository): Promise<void> {
  try {
    await compareWorkingTree(workspace, repository, await repository.head());
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    await warn(`schema-break was not checked. ${error.message}`);
  }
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
