import { isWhole } from '../../model/column';
import { type Exhibit, type Revision, stopName } from '../../model/exhibit';
import { count, listOf } from '../../model/text';
import { type Block, BREAK, code, type Document, joined, type Line, type Section, verdict } from './blocks';
import { calculationsSection, literalsSection, rulesSection } from './code-sections';
import { daysOf, limitsSection } from './limits';
import {
  apiSections,
  differencesOf,
  differencesSection,
  externalSection,
  hasRecord,
  internalSection,
  looseStarts,
  pathSection,
  stationsOf,
} from './path-sections';

/** The words of an exhibit, which are the same in every format. */
export function documentOf(exhibit: Exhibit): Document {
  const { subject, description, date, version, revision } = exhibit;
  return {
    title: stopName(subject),
    lead: description,
    front: [particulars(exhibit)],
    sections: [
      summarySection(exhibit),
      limitsSection(exhibit),
      pathSection(exhibit),
      calculationsSection(exhibit),
      literalsSection(exhibit),
      rulesSection(exhibit),
      differencesSection(exhibit),
      internalSection(exhibit),
      externalSection(exhibit),
      ...apiSections(exhibit),
    ],
    footer: `Lineage Lens ${version} · ${date}${shortRevision(revision)}`,
  };
}

function shortRevision(revision: Revision): string {
  if (revision.kind === 'none') return '';
  return ` · commit ${revision.id.slice(0, 12)}${revision.differing.length > 0 ? ', with changes' : ''}`;
}

function particulars({ date, since, revision, overrides, records }: Exhibit): Block {
  const sources = records.map(({ label, windows }) => [label, ...windows.map(daysOf)].join(', '));
  const facts: [string, Line][] = [['Prepared on', [`${date} (all days are in UTC)`]]];
  if (since !== undefined) facts.push(['Period', [`${since} to ${date}`]]);
  if (revision.kind === 'none') facts.push(['Commit', [verdict('warn', 'None'), BREAK, revision.reason]]);
  else facts.push(['Commit', [code(revision.id)]], ['Working tree', workingTree(revision.differing)]);
  if (overrides.length > 0) facts.push(['Read with', joined(overrides.map(code), ' ')]);
  facts.push(['Record', [sources.join('; ') || 'None has been synced']]);
  return { kind: 'facts', facts };
}

const MOST_FILES = 10;

function workingTree(differing: readonly string[]): Line {
  if (differing.length === 0) return ['The code and configuration that were read are those of the commit.'];
  const more = differing.length - MOST_FILES;
  return [
    verdict('warn', 'Differs from the commit'),
    BREAK,
    `The exhibit shows the working tree. ${count(differing.length, 'file differs', 'files differ')}: `,
    ...joined(differing.slice(0, MOST_FILES).map(code), ', '),
    more > 0 ? ` and ${more} more.` : '.',
  ];
}

function summarySection(exhibit: Exhibit): Section {
  const facts: [string, Line][] = [
    ['Path', pathSummary(exhibit)],
    ['Hard-coded values', literalSummary(exhibit)],
    ['Business rules', ruleSummary(exhibit)],
    ['Code and record', agreementSummary(exhibit)],
  ];
  return { title: 'Summary', blocks: [{ kind: 'facts', facts }] };
}

function pathSummary(exhibit: Exhibit): Line {
  const { subject, edges } = exhibit;
  const loose = looseStarts(exhibit).length;
  const stops = stationsOf(subject, edges).map(({ stop }) => stop);
  const systems = edges.flatMap(({ from, side }) =>
    side === 'upstream' && from.kind === 'outside' ? (from.label ?? []) : [],
  );
  const readers = new Set(
    edges.filter(({ side, to }) => side === 'downstream' && to.kind !== 'table').map(({ to }) => to.key),
  );
  const tables = count(stops.filter(({ kind }) => kind === 'table').length, 'table');
  return [
    `${count(edges.length, 'edge')} over ${tables}`,
    readers.size > 0
      ? `, ending in ${count(readers.size, 'report, query or other reader', 'reports, queries or other readers')}. `
      : '. ',
    systems.length > 0 ? `Declared to start in ${listOf([...new Set(systems)])}` : 'No source system is declared',
    systems.length > 0 && loose > 0
      ? `; ${count(loose, 'other start is', 'other starts are')} not traced to a system.`
      : '.',
  ];
}

function literalSummary({ literals }: Exhibit): Line {
  if (literals.length === 0) return ['None appears on the path'];
  const acknowledged = literals.filter(({ reason }) => reason !== undefined).length;
  const open = literals.filter((literal) => isWhole(literal) && literal.reason === undefined).length;
  const partial = literals.length - acknowledged - open;
  return joined(
    [
      ...(open > 0 ? [verdict('warn', `${open} with no reason given`)] : []),
      ...(acknowledged > 0 ? [`${acknowledged} with an acknowledged reason`] : []),
      ...(partial > 0 ? [count(partial, 'fallback or CASE outcome', 'fallbacks or CASE outcomes')] : []),
    ],
    ' · ',
  );
}

function ruleSummary({ rules, findings }: Exhibit): Line {
  const [holding, unconfirmed, differing, unchecked] = (['holds', 'unconfirmed', 'differs', 'unchecked'] as const).map(
    (wanted) => rules.filter(({ outcome }) => outcome === wanted).length,
  );
  return joined(
    [
      ...(rules.length === 0 ? ['None is declared for the path'] : []),
      ...(differing ? [verdict('warn', count(differing, 'does not hold', 'do not hold'))] : []),
      ...(unchecked ? [verdict('warn', `${unchecked} could not be checked`)] : []),
      ...(unconfirmed ? [`${unconfirmed} not confirmed by the record`] : []),
      ...(holding ? [verdict('good', count(holding, 'holds', 'hold'))] : []),
      ...(findings.length > 0 ? [verdict('warn', `${count(findings.length, 'fault')} in the code`)] : []),
    ],
    ' · ',
  );
}

function agreementSummary(exhibit: Exhibit): Line {
  if (!hasRecord(exhibit)) return ['Not compared: there is no record'];
  const differences = differencesOf(exhibit);
  const [unwritten, unrecorded] = (['record-only', 'code-only'] as const).map(
    (wanted) => differences.filter(({ agreement }) => agreement === wanted).length,
  );
  const [agreed = 0, coarse, beyond, off] = (['agree', 'tables-agree', 'beyond-code', 'off-record'] as const).map(
    (wanted) => exhibit.edges.filter(({ agreement }) => agreement === wanted).length,
  );
  return joined(
    [
      ...(unwritten
        ? [verdict('warn', count(unwritten, 'edge ran but is not in the code', 'edges ran but are not in the code'))]
        : []),
      ...(unrecorded ? [verdict('warn', `${count(unrecorded, 'edge')} in the code but not recorded`)] : []),
      verdict(agreed > 0 ? 'good' : 'plain', `${count(agreed, 'edge')} in both`),
      ...(coarse ? [`${coarse} in both for the tables only`] : []),
      ...(beyond ? [`${beyond} ran with no code here`] : []),
      ...(off ? [`${off} with a target not on record`] : []),
    ],
    ' · ',
  );
}
