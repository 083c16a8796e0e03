import { groupLiterals, literalsWrittenBy, type WrittenLiteral } from '../graph/literals';
import { uniqueBy } from '../model/collections';
import { type Place, placeIn } from '../model/location';
import { excerpt, listOf } from '../model/text';
import type { Rule, Violation } from './rule';

export const goldLiteral: Rule = {
  name: 'gold-literal',
  severity: 'warning',
  summary: "A constant row or column is written to a gold table, and the platform's lineage will not show it.",
  *check({ graph, statements }) {
    for (const statement of statements) {
      const gold = literalsWrittenBy(graph, statement).filter(({ table }) => table.layer.layer === 'gold');
      for (const group of groupLiterals(gold)) if (!group.every(isFlag)) yield violationOf(group);
    }
  },
};

const FLAG_NAME = /^(?:is|has)(?:_|(?=\p{Lu}))|^(?:Is|Has|IS_|HAS_)(?=\p{Lu})|(?:_flag|Flag|_FLAG)$/u;

/** Housekeeping such as `true AS is_current`, which says nothing about the business. */
function isFlag({ literal, column }: WrittenLiteral): boolean {
  if (literal.kind !== 'constant') return false;
  const text = excerpt(literal, 60);
  if (/^(?:true|false)$|\bas boolean\)$|::\s*boolean$/i.test(text) || column?.type?.name === 'boolean') return true;
  return (
    column !== undefined &&
    FLAG_NAME.test(column.name) &&
    /^(?:[01]|['"](?:[01ynft]|yes|no|true|false)['"])$/i.test(text)
  );
}

/** Every place where an acknowledgement covers a group: at any of its values, or at the write. */
export function anchorsOf(group: readonly WrittenLiteral[]): Place[] {
  const [{ statement, write }] = group as [WrittenLiteral];
  const values = group.map(({ literal }) => placeIn(literal.source, literal.row ?? literal));
  return [...uniqueBy(values, ({ start }) => start), placeIn(statement.source, write)];
}

function violationOf(group: readonly WrittenLiteral[]): Violation {
  const [{ table, column, literal, statement }] = group as [WrittenLiteral];
  const anchors = anchorsOf(group);
  const place = anchors.find(({ source }) => source.path === statement.source.path) as Place;
  const texts = group.map((entry) => excerpt(entry.literal, 30));
  const what = literal.row
    ? `A hard-coded row (${texts.slice(0, 4).join(', ')}${texts.length > 4 ? ', …' : ''}) is written to ${table.name.text}`
    : `${table.name.text}${column ? `.${column.name}` : ''} is given the hard-coded value ${listOf([...new Set(texts)], 3, 'or')}`;
  const related = anchors.slice(0, -1).filter((other) => other !== place);
  return {
    place,
    message: `${what}. Platform lineage will not show it.`,
    anchors,
    related: related.slice(0, 20).map((other) => ({ place: other, message: 'Hard-coded here' })),
  };
}
