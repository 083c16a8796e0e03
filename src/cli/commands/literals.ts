import { count } from '../../model/text';
import type { LiteralReport } from '../../service';
import { openWorkspace } from '../open-workspace';
import type { LiteralsOptions } from '../options';
import { literalJson, printJson } from '../output/json';
import { literalLine, printList } from '../output/text';

export async function printLiterals(options: LiteralsOptions): Promise<void> {
  const service = await openWorkspace(options);
  const all = options.all ?? false;
  const literals = service.literals({ all });
  if (options.format === 'json') {
    await printJson({ literals: literals.map(literalJson) }, service.gaps(), service.codeBasis());
  } else {
    await printList(literals.map(literalLine), summarise(literals, all), service.codeBasis());
  }
}

function summarise(literals: readonly LiteralReport[], all: boolean): string {
  const found = `Found ${count(literals.length, 'literal')}${all ? '' : ' in gold'}`;
  const acknowledged = literals.filter((literal) => literal.acknowledged).length;
  return acknowledged > 0 ? `${found}, ${acknowledged} acknowledged.` : `${found}.`;
}
