// What the code on the path does, and what the rules say of it.
import { CONFIG_FILE } from '../../model/config';
import { type Exhibit, type RuleCheck, stopName } from '../../model/exhibit';
import type { LiteralReport } from '../../model/impact-report';
import { placeLabel } from '../../model/location';
import {
  type Block,
  BREAK,
  code,
  grid,
  type Inline,
  joined,
  type Line,
  paragraph,
  place,
  quiet,
  type Section,
  subheading,
  verdict,
} from './blocks';

export function calculationsSection({ calculations }: Exhibit): Section {
  const blocks = calculations.map(({ of, steps }): Block => ({
    kind: 'calculation',
    title: [of.kind === 'consumer' ? of.name : code(stopName(of))],
    steps: steps.map(({ within, text, location }) => ({
      text,
      caption: placeLabel(location) + (within === undefined ? '' : `, in the step “${within}”`),
    })),
  }));
  const introduction =
    blocks.length > 0
      ? 'Each expression on the path, as the code has it. Columns that are only copied are left out.'
      : 'No expression appears in the code on the path.';
  return {
    title: 'Calculations',
    blocks: [
      paragraph(introduction, ' Filters and joins, which decide the rows that count, are not listed.'),
      ...blocks,
    ],
  };
}

const KINDS: Readonly<Record<LiteralReport['kind'], string>> = {
  row: 'part of a hard-coded row',
  constant: 'the column’s whole value',
  default: 'a fallback for a missing value',
  case: 'one outcome of a CASE',
};

export function literalsSection({ literals }: Exhibit): Section {
  const rows = literals.map(({ target, text, kind, reason, location }): Line[] => [
    [code(text), BREAK, quiet(KINDS[kind])],
    [code(target), BREAK, place(location)],
    reason !== undefined
      ? [`“${reason}”`]
      : kind === 'row' || kind === 'constant'
        ? [verdict('warn', 'None given')]
        : ['None. ', quiet('No rule asks for one.')],
  ]);
  const meaning =
    'These are values that the code itself puts in a column. A constant inside a formula, such as a rate, shows in its calculation; one in a filter is not listed.';
  return {
    title: 'Hard-coded values',
    blocks: [
      paragraph(rows.length > 0 ? '' : 'None appears in the code on the path. ', meaning),
      ...(rows.length > 0
        ? [
            grid(
              [
                ['Value', 28],
                ['Written to', 46],
                ['Acknowledged reason', 26],
              ],
              rows,
            ),
          ]
        : []),
    ],
  };
}

const OUTCOMES: Readonly<Record<RuleCheck['outcome'], Inline>> = {
  holds: verdict('good', 'Holds'),
  unconfirmed: verdict('plain', 'Holds in the code; the record does not confirm it'),
  differs: verdict('warn', 'Does not hold'),
  unchecked: verdict('warn', 'Could not be checked'),
};

export function rulesSection({ rules, findings, gaps }: Exhibit): Section {
  const blocks = rules.flatMap(({ column, rule, sources, line, outcome, messages, reason }): Block[] => [
    subheading(code(column)),
    {
      kind: 'facts',
      facts: [
        [
          'Rule',
          [rule === undefined ? '' : `“${rule}” `, quiet(CONFIG_FILE + (line === undefined ? '' : `:${line + 1}`))],
        ],
        ['Must come from', joined(sources.map(code), BREAK)],
        [
          'Result',
          [
            OUTCOMES[outcome],
            ...messages.flatMap((message) => [BREAK, message]),
            ...(outcome === 'holds' && gaps.length > 0 ? [BREAK, 'The gaps on the path may hide other sources.'] : []),
          ],
        ],
        ...(outcome === 'differs'
          ? [['Acknowledged reason', [reason === undefined ? 'None given' : `“${reason}”`]] as const]
          : []),
      ],
    },
  ]);
  const introduction =
    rules.length > 0
      ? 'A business rule names the columns that a figure must come from. The check compares sources, and not the formula.'
      : 'No business rule is declared for a column on the path, so none was checked.';
  const rows = findings.map(({ location, message }) => [[place(location)], [message]]);
  return {
    title: 'Rule check',
    blocks: [
      paragraph(introduction),
      ...blocks,
      ...(rows.length > 0
        ? [
            subheading('Faults in the statements on the path'),
            grid(
              [
                ['At', 32],
                ['Finding', 68],
              ],
              rows,
            ),
          ]
        : []),
    ],
  };
}
