// What SnowSQL reads and the server never sees, and the arrow that chains statements.
import { Tag } from '../../lexer/lexeme';
import { endOfLine, endOfMatch, type Scanner, startsLine } from '../../lexer/scanner';
import { matching } from '../common/scanning';

const COMMAND = /![a-z]/iy;
/** The reader of a file has already put a dollar before the braces of `&{name}`. */
const SUBSTITUTED_WORD = /[\w$]{0,128}(?:&(?:\w+|\$?\{\w+\}[\w$]*)){1,32}/y;

export function snowflakeScanner(text: string): Scanner | undefined {
  const substitutes = text.includes('&');
  if (!substitutes && !/->>|![a-z]/i.test(text)) return undefined;
  return (start, scan) => {
    const first = scan.text[start];
    if (first === '-' && scan.text.startsWith('->>', start)) return { kind: 'symbol', symbol: ';', end: start + 3 };
    if (first === '!' && scan.tagBefore(1) === Tag.end && startsLine(start, scan) && endOfMatch(COMMAND, start, scan))
      return { kind: 'space', end: endOfLine(start, scan) };
    return substitutes ? matching('word', SUBSTITUTED_WORD, start, scan) : undefined;
  };
}

/** Spells `&name` and `&{name}` as every other placeholder is. SnowSQL ignores their letter case. */
export function asPlaceholders(word: string): string {
  return word.replace(/&(?:\w+|\$?\{\w+\})/g, (written) => `\${${written.replace(/\W/g, '').toLowerCase()}}`);
}
