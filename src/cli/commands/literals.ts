import { isWhole } from '../../model/column';
import { CONFIG_FILE } from '../../model/config';
import { count } from '../../model/text';
import type { LineageService, LiteralReport } from '../../service';
import { openWorkspace } from '../open-workspace';
import type { LiteralsOptions } from '../options';
import { literalJson, printJson } from '../output/json';
import { literalLine, printList } from '../output/text';

export async function printLiterals(options: LiteralsOptions): Promise<void> {
  const service = await openWorkspace(options);
  const all = options.all ?? false;
  const literals = service.literals({ all });
  const basis = [...(all ? [] : layerLimits(service)), service.codeBasis()].join(' ');
  if (options.format === 'json') await printJson({ literals: literals.map(literalJson) }, service.gaps(), basis);
  else await printList(literals.map(literalLine), summarise(literals, all), basis);
}

/** Without this, a workspace that does not name its layers would seem to have no hard-coded values. */
function layerLimits(service: LineageService): string[] {
  const cure = `Say which tables are gold under "layers" in ${CONFIG_FILE}, or add --all.`;
  if (!service.hasGoldTable()) return ['No table is in the gold layer.', cure];
  const unlayered = service
    .literals({ all: true })
    .filter((literal) => literal.layer === null && isWhole(literal)).length;
  return unlayered > 0 ? [`Left out ${count(unlayered, 'literal')} in tables that are in no layer.`, cure] : [];
}

function summarise(literals: readonly LiteralReport[], all: boolean): string {
  const found = `Found ${count(literals.length, 'literal')}${all ? '' : ' in gold'}`;
  const acknowledged = literals.filter((literal) => literal.acknowledged).length;
  return acknowledged > 0 ? `${found}, ${acknowledged} acknowledged.` : `${found}.`;
}
