// COPY, and psql's `\copy`.
import type { Span } from '../../../model/span';
import type { Identifier, InsertTarget, ObjectName, Query, StatementBody } from '../../ast';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { atStatementEnd } from '../boundaries';
import { withoutSecrets } from '../common/addresses';
import { filledBy, rowsOfFile } from '../common/inserts';
import { unseenValue } from '../common/nodes';
import { expressionAfter } from '../expressions';
import { step } from '../ignored';
import { listOf, parenthesized } from '../lists';
import { takeString } from '../literals';
import { identifierList, nameOf, objectName } from '../names';
import { tableRead } from '../relations';
import { itemOf } from '../select';
import { allOf } from './implied';
import { queryOrWrite } from './writes';

export function copy(p: Parser): StatementBody | undefined {
  p.advance();
  p.accept('BINARY');
  if (p.at('(')) return copyOut(p, parenthesized(p, queryOrWrite));
  const table = objectName(p);
  if (table === undefined) return undefined;
  const columns = p.at('(') ? identifierList(p) : NONE;
  if (!p.accept('FROM')) {
    const rows = allOf(tableRead(p, table));
    return copyOut(p, columns.length > 0 ? { ...rows, items: columns.map(nameOf).map(itemOf) } : rows);
  }
  const { start } = p;
  const file = place(p, table.parts.at(-1)?.key ?? '');
  const target = loadedFrom(file, table, columns, { start: Math.min(start, p.previousEnd), end: p.previousEnd });
  options(p);
  return { kind: 'insert', targets: [{ ...target, conditions: listOf(expressionAfter(p, 'WHERE')) }] };
}

/** With no file, the rows come from the client. */
export function loadedFrom(
  file: string | undefined,
  table: ObjectName,
  columns: readonly Identifier[],
  span: Span,
): InsertTarget {
  if (file !== undefined) return { ...filledBy(table, rowsOfFile(file, span)), columns, byFieldNumber: true };
  const rows: Query = { kind: 'values', rows: [{ items: columns.map(unseenValue), ...span }], ...span };
  return { ...filledBy(table, rows), columns };
}

function copyOut(p: Parser, rows: Query | undefined): StatementBody | undefined {
  const directory = p.expectAny('TO', 'FROM') ? place(p, 'output') : undefined;
  options(p);
  return rows && { kind: 'query', query: rows, directory };
}

/** A program's command line may hold a password, so it is known only by `label`. */
function place(p: Parser, label: string): string | undefined {
  if (p.acceptAny('STDIN', 'STDOUT', 'PSTDIN', 'PSTDOUT')) return undefined;
  const isProgram = p.accept('PROGRAM');
  const path = filePath(p);
  return isProgram ? `program:${label}` : path;
}

export function filePath(p: Parser): string | undefined {
  const token = p.text.slice(p.start, p.end);
  if (p.at(Tag.string) && !/['$]$/.test(token) && p.accept(Tag.string)) return withoutSecrets(token);
  if (p.at(Tag.string)) return withoutSecrets(takeString(p));
  if (p.accept(':') && !p.atTerminator()) {
    const name = p.text.slice(p.start, p.end).replace(/['"]/g, '');
    p.advance();
    return `\${${name}}`;
  }
  p.fail('a file');
  return undefined;
}

function options(p: Parser): void {
  while (!p.hasFailed() && !atStatementEnd(p) && !p.at('WHERE')) step(p);
}
