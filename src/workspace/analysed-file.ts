import { NOTHING } from '../model/column';
import type { FileContent } from '../model/file-content';
import type { Gap } from '../model/gap';
import type { SqlSource } from '../model/location';
import type { Span } from '../model/span';
import { bindFile, type BoundStatement, type FileDefaults } from '../resolve';
import { PlainSource } from '../source/plain-source';
import { readSource } from '../source/read-source';
import { parse } from '../syntax/parse';

/** All that can be learnt from one file alone. Immutable, so two revisions of a workspace can share it. */
export interface AnalysedFile {
  readonly content: FileContent;
  readonly source: SqlSource;
  readonly statements: readonly BoundStatement[];
  readonly gaps: readonly Gap[];
  readonly comments: readonly Span[];
}

export function analyseFile(path: string, content: FileContent, defaults: FileDefaults): AnalysedFile {
  if (typeof content !== 'string') {
    const source = new PlainSource(path, '');
    const top = { start: 0, end: 0 };
    return {
      content,
      source,
      statements: NOTHING,
      gaps: [{ ...content, ...top, source, statement: top }],
      comments: NOTHING,
    };
  }
  const { source, blocks } = readSource(path, content);
  const script = parse(source.sql, defaults.dialect, blocks);
  const { statements, gaps } = bindFile(source, script, defaults);
  return { content, source, statements, gaps, comments: script.comments };
}
