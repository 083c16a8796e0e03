import { MappedText } from '../mapped-text';
import { asText } from '../yaml';
import { normalised } from './artifacts';
import type { Settings } from './context';

/** The manifest's SQL for a file that has not changed since. A line that stands once in each keeps its place. */
export function compiledSql(file: MappedText, recorded: Settings): MappedText | undefined {
  const compiled = asText(recorded.compiled_code);
  if (!compiled || normalised(asText(recorded.raw_code) ?? '') !== normalised(file.text)) return undefined;
  const [written, generated] = [uniqueLines(file.text), uniqueLines(compiled)];
  const parts: MappedText[] = [];
  let [inFile, inCompiled] = [0, 0];
  for (const [line, offset] of generated) {
    const start = written.get(line);
    if (offset === undefined || start === undefined || start < inFile) continue;
    parts.push(
      file.slice(inFile, start).replacedBy(compiled.slice(inCompiled, offset)),
      file.slice(start, start + line.length),
    );
    [inFile, inCompiled] = [start + line.length, offset + line.length];
  }
  return MappedText.join([...parts, file.slice(inFile).replacedBy(compiled.slice(inCompiled))]);
}

/** Each line's offset, or undefined if it repeats. */
function uniqueLines(text: string): Map<string, number | undefined> {
  const lines = new Map<string, number | undefined>();
  for (const { 0: line, index } of text.matchAll(/\S[^\r\n]*/g)) lines.set(line, lines.has(line) ? undefined : index);
  return lines;
}
