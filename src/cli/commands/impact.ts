import { Repository } from '../../host';
import { type ConsumerReport, EFFECTS, type ImpactReport } from '../../model/impact-report';
import { impactMarkdown, impactSummary } from '../../service';
import { ExitStatus } from '../exit-status';
import { openWorkspace, readWorkspace, rootOf } from '../open-workspace';
import type { ImpactOptions, ImpactThreshold } from '../options';
import { printAnnotations } from '../output/annotations';
import { impactAnnotations } from '../output/impact-annotations';
import { impactLines } from '../output/impact-lines';
import { literalJson, printJson, withFlatPlace } from '../output/json';
import { printReport } from '../output/text';
import { warn, writeLines } from '../output/write';
import { compareIndex, compareWorkingTree } from '../revisions';

export async function impact(options: ImpactOptions): Promise<ExitStatus> {
  const { drop, format, failOn } = options;
  const report = drop === undefined ? await compare(options) : (await openWorkspace(options)).impactOfDropping(drop);
  const { changes, consumers, literals, gaps, basis } = report;
  const failing = new Set(consumers.filter((consumer) => fails(consumer, failOn)));

  if (format === 'text') {
    await printReport(impactLines(report, drop === undefined && failing.size > 0), gaps, basis);
  } else if (format === 'json') {
    const fields = {
      changes: changes.map((change) => withFlatPlace({ ...change, column: change.column ?? null })),
      consumers: consumers.map(consumerJson),
      literals: literals.map(literalJson),
    };
    await printJson(fields, gaps, basis);
  } else if (format === 'markdown') {
    await writeLines(process.stdout, [impactMarkdown(report).trimEnd()]);
  } else {
    const prefix = (await Repository.open(rootOf(options)))?.prefix ?? '';
    await printAnnotations(format, impactAnnotations(report, failing), prefix, `${impactSummary(report)} ${basis}`);
  }
  return failing.size > 0 ? ExitStatus.findings : ExitStatus.fine;
}

async function compare(options: ImpactOptions): Promise<ImpactReport> {
  const { staged, base } = options;
  const repository = await Repository.require(rootOf(options));
  const [isMerging, commit] = await Promise.all([
    base === undefined && repository.isMerging(),
    base === undefined ? repository.head() : repository.mergeBase(base),
  ]);
  const { service, limits } = staged
    ? await compareIndex(repository, options)
    : await compareWorkingTree(await readWorkspace(options), repository, commit);
  if (isMerging) await warn('A merge is in progress, so what it brings in counts as part of this change.');
  const report = service.impact();
  return { ...report, basis: [report.basis, ...limits].join(' ') };
}

function fails({ effect, acknowledged }: ConsumerReport, threshold: ImpactThreshold): boolean {
  return threshold !== 'never' && acknowledged === undefined && EFFECTS.indexOf(effect) <= EFFECTS.indexOf(threshold);
}

function consumerJson({ acknowledged, places, ...consumer }: ConsumerReport): object {
  return withFlatPlace({
    ...consumer,
    acknowledged: acknowledged !== undefined,
    acknowledgement: acknowledged ?? null,
    places: places.map((location) => withFlatPlace({ location })),
  });
}
