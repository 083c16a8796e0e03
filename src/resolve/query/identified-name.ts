import type { Call, Path } from '../../syntax/ast';
import { parseName } from '../../syntax/parse';
import type { Environment } from '../bind/environment';
import { foldText } from '../bind/fold-text';

/** The name that `IDENTIFIER(…)` stands for, unless it is only known at run time. Its last part has the call's span. */
export function identifiedName(call: Call, environment: Environment): Path | undefined {
  const [argument] = call.args;
  const text = argument && foldText(argument, environment);
  if (!argument || text === undefined || text.includes('${')) return undefined;
  return parseName(text, environment.dialect)?.map((part, index, { length }) => {
    const { start, end } = index === length - 1 ? call : argument;
    return { ...part, start, end };
  });
}
