import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SyncedEvidence } from '../../src/graph/evidence/synced';
import { addDays, type EvidenceSet } from '../../src/model/evidence';
import { ran, synced, table } from './evidence-fixture';
import { workspace } from './fixture';

const stale = (set: EvidenceSet, freshnessDays?: number) =>
  new SyncedEvidence({ sets: [set], unreadable: [] }, { freshnessDays }).withHistory.all.map(({ from, support }) => [
    from.text,
    support.stale,
  ]);

test('syncs whose windows overlap count each run once, late rows too', () => {
  const runs = fc.array(fc.record({ day: fc.integer({ min: 0, max: 40 }), lateBy: fc.integer({ min: 0, max: 3 }) }), {
    minLength: 1,
  });
  fc.assert(
    fc.property(runs, fc.uniqueArray(fc.integer({ min: 0, max: 43 })), (all, syncDays) => {
      let set: EvidenceSet | undefined;
      for (const today of [...syncDays.sort((a, b) => a - b), 44, 44]) {
        const days = all
          .filter(({ day, lateBy }) => day + lateBy <= today)
          .map(({ day }) => addDays('2026-01-01', day));
        set = synced(days.length > 0 ? [ran('a', 'b', ...days)] : [], { previous: set });
      }
      expect(set?.edges[0]?.runs?.count).toBe(all.length);
    }),
    { seed: 7, numRuns: 200 },
  );
});

test('a sync that no longer sees a collected edge keeps it', () => {
  const previous = synced([ran('a', 'b', '2026-01-05')]);
  expect(synced([], { previous }).edges).toEqual(previous.edges);
});

test('re-creating a table makes its earlier inputs stale, and keeps those from then on', () => {
  const set = synced([ran('old', 't', '2026-02-01'), ran('made', 't', '2026-02-02'), ran('later', 't', '2026-02-09')], {
    tables: [{ table: table('t'), recreatedAt: '2026-02-02T12:00:00.000Z' }],
  });
  expect(stale(set)).toEqual([
    ['later', undefined],
    ['made', undefined],
    ['old', 't was re-created on 2026-02-02'],
  ]);
});

test('without statement types, only new lineage ages the old', () => {
  const set = synced(
    [ran('old', 't', '2026-01-01'), ran('new', 't', '2026-03-01'), ran('ancient', 'quiet', '2020-01-01')],
    {
      tables: [
        { table: table('t'), lastUntypedWrite: '2026-03-01T12:00:00.000Z' },
        { table: table('quiet'), lastUntypedWrite: '2020-01-01T12:00:00.000Z' },
      ],
    },
  );
  expect(stale(set).filter(([, reason]) => reason)).toEqual([
    ['old', 't got new lineage on 2026-03-01, more than 30 days later'],
  ]);
  expect(stale(set, 90).filter(([, reason]) => reason)).toEqual([]);
});

test("recorded columns expand a star, and never overrule the code's", () => {
  const columns = [{ name: 'id', type: 'bigint' }, { name: 'total' }];
  const set = synced([], { tables: ['ext', 'ours'].map((name) => ({ table: table(name), columns })) });
  const { lineage, findings } = workspace(
    'CREATE TABLE ours (id INT); CREATE TABLE a AS SELECT * FROM ext; CREATE TABLE b AS SELECT * FROM ours; SELECT gone FROM ext',
    {},
    undefined,
    [set],
  );
  expect(lineage('a')).toEqual(['id: ext.id', 'total: ext.total']);
  expect(lineage('b')).toEqual(['id: ours.id']);
  expect(findings('missing-column')).toHaveLength(1);
});
