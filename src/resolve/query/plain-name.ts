import type { Column } from '../../model/column';
import type { ReferenceRole } from '../../model/lineage';
import type { ShortName } from '../../syntax/ast';
import type { Scope } from '../scope';

/**
 * A short cut past `bindName` for nine names in ten: a known column of the nearest FROM clause, bare or after an alias,
 * where no rule can put anything before it. It gives nothing, and records nothing, for any other name.
 */
export function bindPlainName(name: ShortName, scope: Scope, role: ReferenceRole): Column | undefined {
  const column = plainColumn(name, scope);
  if (column) scope.run.referAt(column, name.wordStart, name.end, role);
  return column;
}

function plainColumn({ qualifier, word }: ShortName, scope: Scope): Column | undefined {
  const { dottedColumns, numberedColumns, leftWins, variables } = scope.run.environment.dialect.semantics;
  if (dottedColumns || scope.lambdaParameters.length > 0 || (numberedColumns && word.key.startsWith('$')))
    return undefined;
  const { shape, relations } = scope.input;
  if (!qualifier) return scope.named || leftWins || variables === 'win' ? undefined : shape.sole(word.key);
  for (const { qualifier: words, table, shape: own } of relations)
    if (words[words.length - 1] === qualifier.key) return table ? undefined : own.sole(word.key);
  return undefined;
}
