import { parseForeign } from '../../src/host/node-sql-parser';
import type { Location, Position, SqlSource } from '../../src/model/location';
import type { Span } from '../../src/model/span';
import { Baseline } from '../../src/service/baseline';
import { Checker } from '../../src/service/checker';
import { Workspace } from '../../src/workspace/workspace';
import type { Target } from './targets';

/** Analyses and checks the text as the target's file, and throws if any range lies outside that file. */
export function examine({ path, dialect, around = {} }: Omit<Target, 'name' | 'samples'>, text: string): void {
  const workspace = new Workspace(dialect ? { dialect } : {}, parseForeign);
  for (const [name, content] of Object.entries({ ...around, [path]: text })) workspace.setFile(name, content);

  const lines = text.split(/\r\n?|\n/);
  const isInside = ({ line, character }: Position) => character >= 0 && character <= (lines[line]?.length ?? -1);
  const checkLocation = ({ file, range: { start, end } }: Location) => {
    const isForwards = (end.line - start.line || end.character - start.character) >= 0;
    if (file === path && !(isInside(start) && isInside(end) && isForwards))
      throw new Error(`A range is outside its file: ${JSON.stringify({ start, end })}`);
  };

  const file = workspace.file(path);
  if (!file) return;
  const checkSpans = (source: SqlSource, spans: readonly Span[] = []) => {
    for (const { start, end } of spans) {
      if (!(0 <= start && start <= end && end <= source.sql.length))
        throw new Error(`A span is outside its SQL: ${start} to ${end}`);
      checkLocation(source.locate({ start, end }));
    }
  };
  // The Python reader turns its own faults into gaps.
  const fault = file.gaps.find(({ message }) => message.startsWith('This Python could not be followed'));
  if (fault) throw new Error(fault.message);
  checkSpans(file.source, file.comments);
  for (const gap of file.gaps) checkSpans(gap.source, [gap]);
  for (const statement of workspace.statementsOf(path)) {
    const { source, tables, references, stars, ctes, writes, alterations, problems, gaps, definition } = statement;
    for (const spans of [[statement], tables, references, stars, ctes, writes, alterations, problems, gaps])
      checkSpans(source, spans);
    checkSpans(source, definition?.declarations);
  }
  for (const { location } of new Checker(workspace, new Baseline(workspace)).findings(path)) checkLocation(location);
}
