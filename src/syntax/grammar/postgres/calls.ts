// The functions whose arguments have keywords between them, which are mostly those for JSON and XML.
import type { Expression } from '../../ast';
import { phrases, words } from '../../dialects/dialect';
import type { Parser } from '../../parser';
import { isQuery, isWord } from '../boundaries';
import { argument, bareSubquery, keywordArguments } from '../calls';
import { expression } from '../expressions';
import { acceptPhrase } from '../lists';
import { anyWord } from '../names';
import { dataType } from './types';

const JSON_AND_XML = new Set(
  words(`JSON JSON_OBJECT JSON_OBJECTAGG JSON_ARRAY JSON_ARRAYAGG JSON_SERIALIZE JSON_EXISTS JSON_QUERY JSON_VALUE
  XMLEXISTS XMLROOT`),
);

/** They say how a value is written or what a failure gives, and read nothing. */
const OPTIONS = phrases(`
  FORMAT JSON, NULL ON NULL, ABSENT ON NULL, WITH UNIQUE KEYS, WITHOUT UNIQUE KEYS, WITH UNIQUE, WITHOUT UNIQUE,
  WITH CONDITIONAL, WITH UNCONDITIONAL, WITH ARRAY, WITHOUT ARRAY, WITH WRAPPER, WITHOUT WRAPPER, WRAPPER,
  ARRAY WRAPPER, KEEP QUOTES, OMIT QUOTES, ON SCALAR STRING, ON EMPTY, ON ERROR, EMPTY ARRAY, EMPTY OBJECT, EMPTY, ERROR,
  NOT NULL, NULL, TRUE, FALSE, UNKNOWN, BY REF, BY VALUE, PRESERVE WHITESPACE, STRIP WHITESPACE, NO INDENT, INDENT, EXISTS`).map(
  words,
);

export function callArguments(p: Parser, word: string): readonly Expression[] | undefined {
  switch (word) {
    case 'SUBSTRING':
      return keywordArguments(p, ['SIMILAR', 'ESCAPE', 'FROM', 'FOR', 'FROM']);
    case 'NORMALIZE': {
      const text = expression(p);
      if (p.accept(',')) p.expectAny('NFC', 'NFD', 'NFKC', 'NFKD');
      return [text];
    }
    case 'XMLELEMENT':
    case 'XMLPI':
      if (p.expect('NAME')) anyWord(p);
      return p.accept(',') ? valuesWithOptions(p) : [];
    case 'XMLPARSE':
    case 'XMLSERIALIZE':
      p.expectAny('DOCUMENT', 'CONTENT');
      return valuesWithOptions(p, dataType);
    default:
      return JSON_AND_XML.has(word) ? valuesWithOptions(p) : undefined;
  }
}

/** Values with commas or keywords between them. `label` reads what follows AS. */
export function valuesWithOptions(p: Parser, label: (p: Parser) => unknown = anyWord): Expression[] {
  const values: Expression[] = [];
  do {
    if (xmlRootOption(p)) continue;
    if (!p.at('RETURNING')) values.push(value(p));
    while (p.accept('AS') ? label(p) : valueOption(p, values));
  } while (p.acceptAny(',', ':', 'VALUE'));
  return values;
}

function value(p: Parser): Expression {
  if (isQuery(p, 0)) return bareSubquery(p);
  return isWord(p, 0) && p.peek(1).tag === '=>' ? argument(p) : expression(p);
}

function xmlRootOption(p: Parser): boolean {
  if (p.acceptAll('VERSION', 'NO', 'VALUE') || p.acceptAll('STANDALONE', 'NO', 'VALUE')) return true;
  return p.acceptAll('STANDALONE', 'YES') || p.acceptAll('STANDALONE', 'NO');
}

/** Reads one option after a value, if one comes next, and adds what it reads. */
export function valueOption(p: Parser, values: Expression[]): boolean {
  if (p.accept('RETURNING')) dataType(p);
  else if (p.accept('ENCODING')) anyWord(p);
  else if (p.acceptAny('PASSING', 'DEFAULT', 'PATH')) {
    if (!p.acceptAll('BY', 'REF')) p.acceptAll('BY', 'VALUE');
    values.push(expression(p));
  } else return acceptPhrase(p, OPTIONS);
  return true;
}

/** The options of JSON_ARRAYAGG come after its ORDER BY. */
export function afterArguments(p: Parser, word: string): readonly Expression[] {
  const values: Expression[] = [];
  while (word === 'JSON_ARRAYAGG' && valueOption(p, values));
  return values;
}
