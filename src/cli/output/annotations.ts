import { printableJson } from '../../model/printable';
import type { Annotation } from './annotation';
import { githubLines } from './github';
import { sarifLog } from './sarif';
import { writeLines } from './write';

/** @param prefix The way from the repository's top to the root, since code hosts count paths from the top. */
export function printAnnotations(
  format: 'sarif' | 'github',
  annotations: readonly Annotation[],
  prefix: string,
  basis: string,
): Promise<void> {
  const lines =
    format === 'sarif'
      ? [printableJson(sarifLog(annotations, prefix, basis), 2)]
      : githubLines(annotations, prefix, basis);
  return writeLines(process.stdout, lines);
}
