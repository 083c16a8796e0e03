// LOAD DATA and LOAD XML, and the description of a file that INTO OUTFILE shares with them.
import type {
  Expression,
  Identifier,
  InsertTarget,
  Name,
  Relation,
  SelectItem,
  StatementBody,
  Values,
} from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import { Tag } from '../../lexer/lexeme';
import { NONE, type Parser } from '../../parser';
import { addressConstant } from '../common/addresses';
import { filledBy, rowsOfFile } from '../common/inserts';
import { ignore } from '../ignored';
import { acceptPhrase, possiblyEmptyList } from '../lists';
import { impliedWord, objectName, takeWord } from '../names';
import { emptySelect } from '../queries';
import { itemOf } from '../select';
import { notesOf } from './context';
import { partitions } from './relations';
import { characterSet } from './types';
import { atVariable, variableName } from './variables';
import { assignedRow, listedColumn } from './writes';

const MARKS = phrases(`
  TERMINATED BY, OPTIONALLY ENCLOSED BY, ENCLOSED BY, ESCAPED BY, STARTING BY, ROWS IDENTIFIED BY`).map(words);

export function load(p: Parser): StatementBody | undefined {
  if (p.peek(1).tag === 'INDEX') return ignore(p);
  const { start } = p;
  p.advance();
  const isXml = p.at('XML');
  if (!p.expectAny('DATA', 'XML')) return undefined;
  p.acceptAny('LOW_PRIORITY', 'CONCURRENT');
  p.accept('FROM');
  p.accept('LOCAL');
  if (p.token.key === 's3') p.advance();
  else p.expectAny('INFILE', 'URL');
  p.acceptAny('FILE', 'PREFIX', 'MANIFEST');
  const place = { start: p.start, end: p.end };
  const path = addressConstant(p);
  p.acceptAny('REPLACE', 'IGNORE');
  const table = p.expectAll('INTO', 'TABLE') ? objectName(p) : undefined;
  if (path === undefined || table === undefined) return undefined;
  partitions(p);
  fileFormat(p);
  if (p.acceptAll('IGNORE', Tag.number)) p.expectAny('LINES', 'ROWS');

  const fields = p.at('(') ? possiblyEmptyList(p, () => (atVariable(p) ? variableName(p) : listedColumn(p))) : NONE;
  const whole = { ...filledBy(table, rowsOfFile(path, place)), byName: isXml, byFieldNumber: !isXml, start };
  if (fields.length > 0) {
    const listed = listedFields(p, fields, { kind: 'file', path, alias: undefined, ...place }, isXml);
    return { kind: 'insert', targets: [{ ...filledBy(table, undefined), ...listed, start, end: p.previousEnd }] };
  }
  const targets: InsertTarget[] = [{ ...whole, end: p.previousEnd }];
  if (p.at('SET')) {
    const { columns, rows } = assignedRow(p);
    const query = {
      ...emptySelect(rows),
      items: itemsOf(rows),
      from: { kind: 'file', path, alias: undefined, ...place } as const,
    };
    targets.push({ ...filledBy(table, query), columns, start: rows.start, end: rows.end });
  }
  return { kind: 'insert', targets };
}

/** The listed columns take their fields, and those of SET are computed from any of the fields. */
function listedFields(
  p: Parser,
  fields: readonly Identifier[],
  from: Relation,
  isXml: boolean,
): Pick<InsertTarget, 'columns' | 'query'> {
  const names = new Map(fields.map(({ key }, index) => [key, isXml ? key.replace('@', '') : `$${index + 1}`]));
  notesOf(p).fields = names;
  const computed = p.at('SET') ? assignedRow(p) : undefined;
  const recomputed = new Set(computed?.columns.map(({ key }) => key));
  const copied = fields.filter(({ key }) => !key.startsWith('@') && !recomputed.has(key));
  const items = copied.map((column) => itemOf(fieldNamed(names.get(column.key) ?? '', column)));
  return {
    columns: copied.concat(computed?.columns ?? NONE),
    query: {
      ...emptySelect({ start: from.start, end: p.previousEnd }),
      items: items.concat(computed ? itemsOf(computed.rows) : NONE),
      from,
    },
  };
}

function itemsOf({ rows }: Values): SelectItem[] {
  return rows.flatMap(({ items }) => items.map(itemOf));
}

/** In the SET of a LOAD, a listed column or variable stands for its field. */
export function loadedField(p: Parser): Expression | undefined {
  const field = p.notes.firstWord === 'LOAD' ? notesOf(p).fields?.get(p.token.key) : undefined;
  return field === undefined || ['(', '.'].includes(p.peek(1).tag) ? undefined : fieldNamed(field, takeWord(p));
}

function fieldNamed(field: string, { start, end }: Identifier): Name {
  return { kind: 'name', parts: [impliedWord(field, start)], start, end };
}

export function fileFormat(p: Parser): void {
  for (;;) {
    if (acceptPhrase(p, MARKS)) {
      if (!p.acceptAny(Tag.string, Tag.binary)) p.fail('a string');
    } else if (!p.acceptAny('FIELDS', 'COLUMNS', 'LINES') && !characterSet(p)) return;
  }
}
