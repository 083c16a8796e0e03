// The tokens that only ClickHouse has.
import { Tag } from '../../lexer/lexeme';
import { dollarString, endOfMatch, type Scan, type Scanned, type Scanner } from '../../lexer/scanner';
import { matching, symbolUpTo } from '../common/scanning';

const NUMBER = /(?:0x[\da-f_]+(?:\.[\da-f]*)?(?:p[+-]?\d+)?|0b[01_]+|\d+(?:_\d+)+(?:\.[\d_]*)?(?:e[+-]?\d+)?)(?!\w)/iy;
const NAME_PARAMETER = /\{\s*\w+\s*:\s*Identifier\s*\}/y;
/** It joins statements that have nothing to do with each other. */
const PARALLEL_WITH = /PARALLEL\s+WITH\b/iy;
const INSERT = /INSERT\s+INTO\b/iy;

/** Every format but Values, whose rows are SQL. */
const DATA_FORMAT =
  /FORMAT\s+(?:CSV|TSV|TSKV|TabSeparated|JSON|NDJSON|BSON|Parquet|ORC|Arrow|Avro|Native|RowBinary|Protobuf|MsgPack|LineAsString|RawBLOB|Regexp|Template|CustomSeparated)\w*/iy;
const NOT_DATA = /;|SETTINGS\s+\w+\s*=/iy;

/** Rows have no closing mark. They are taken to end with a line's last semicolon, a blank line, or a statement. */
const END_OF_DATA =
  /;[ \t]*(?:--|$)|\n[ \t\r]*\n|[;\n] ?(?:SELECT|SET \w+ ?=|INSERT INTO|(?:CREATE|ALTER|DROP) (?:TABLE|VIEW|OR|MATERIALIZED)) /gim;

export function scanner(): Scanner {
  let inInsert = false;
  let endOfFormat = -1;
  return (start, scan) => {
    const { text } = scan;
    if (scan.tagBefore(1) === Tag.end) inInsert = false;
    if (inInsert && start >= endOfFormat && endOfFormat >= 0) {
      const isData = scan.tagBefore(2) === 'FORMAT' && endOfMatch(NOT_DATA, start, scan) === undefined;
      const from = endOfFormat;
      endOfFormat = -1;
      if (isData) return inlineData(start, from, scan);
    }
    switch (text[start]) {
      case 'I':
      case 'i':
        inInsert ||= endOfMatch(INSERT, start, scan) !== undefined;
        return undefined;
      case 'F':
      case 'f':
        if (inInsert) endOfFormat = endOfMatch(DATA_FORMAT, start, scan) ?? -1;
        return undefined;
      case 'P':
      case 'p':
        return symbolUpTo(';', endOfMatch(PARALLEL_WITH, start, scan));
      case '.':
        return dot(start, scan);
      case '$':
        return dollarString(start, scan);
      case '{':
        return matching('word', NAME_PARAMETER, start, scan);
      default:
        return matching('number', NUMBER, start, scan);
    }
  };
}

function inlineData(start: number, endOfFormat: number, scan: Scan): Scanned | undefined {
  END_OF_DATA.lastIndex = endOfFormat;
  const end = END_OF_DATA.exec(scan.text)?.index ?? scan.limit();
  return end > start ? { kind: 'binary', end } : undefined;
}

/** The dot of `f(x).1` begins no fraction, and `.^` and `.:` lead to parts of a JSON value as a dot does. */
function dot(start: number, { text }: Scan): Scanned | undefined {
  const next = text.charAt(start + 1);
  if (next === '^' || next === ':') return { kind: 'symbol', symbol: '.', end: start + 2 };
  return /[\d)\]]/.test(text.charAt(start - 1)) ? { kind: 'symbol', symbol: '.', end: start + 1 } : undefined;
}
