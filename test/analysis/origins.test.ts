import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runSync } from '../../src/connectors/core/run';
import { sourcesOfTable } from '../../src/graph/edges';
import { edgeKey, type EvidenceSet } from '../../src/model/evidence';
import { forgetting } from '../../src/service/forget';
import { syncWorkspace } from '../../src/service/sync-workspace';
import { Workspace } from '../../src/workspace/workspace';
import { ran } from './evidence-fixture';

const ORIGINS = { w1: 'collected', w2: 'collected', c1: 'catalog', c2: 'catalog' } as const;
type Pair = [string, string];

const name = fc.constantFrom('s.a', 's.b', 's.c', 's.d', 's.e');
const pair = fc.tuple(name, name).filter(([from, to]) => from !== to);
const pairs = fc.array(pair, { maxLength: 5 });
const syncStep = fc.record({
  source: fc.constantFrom('w1', 'w2', 'c1', 'c2'),
  pairs,
  column: fc.constantFrom('', 'x', 'y'),
  day: fc.constantFrom('2026-01-01', '2026-01-03', '2026-02-20'),
  end: fc.constantFrom('whole', 'whole', 'incomplete', 'fails', 'cancelled'),
});
type SyncStep = typeof syncStep extends fc.Arbitrary<infer Step> ? Step : never;
const step = fc.oneof(
  syncStep,
  syncStep,
  fc.record({ code: pairs }),
  fc.record({ manual: pairs }),
  fc.record({ forget: pair }),
);

class World {
  readonly sets = new Map<string, EvidenceSet>();
  code: Pair[] = [];
  manual: Pair[] = [];

  workspace() {
    const edges = this.manual.map(([from, to]) => ({ from, to }));
    const workspace = new Workspace({ edges }, undefined, { sets: [...this.sets.values()], unreadable: [] });
    workspace.setFile('a.sql', this.code.map(([from, to]) => `INSERT INTO ${to} SELECT x FROM ${from};`).join('\n'));
    return workspace;
  }

  /** The graph's edges, each after its source and, between columns, the column that it leaves. */
  edges(): string[] {
    const { graph } = this.workspace();
    graph.showHistory(true);
    const code = graph
      .tables()
      .flatMap((to) => sourcesOfTable(graph, to).map(({ table }) => `code ${table.key} ${to.key}`));
    const linked = graph.evidence
      .all()
      .map(({ from, to, fromColumn, support }) => [support.source, fromColumn?.key ?? '', from.key, to?.key].join(' '));
    return [...new Set([...code, ...linked])].sort();
  }

  async sync({ source, pairs, column, day, end }: SyncStep) {
    const controller = new AbortController();
    const origin = ORIGINS[source];
    const datastore = origin === 'catalog' ? 'databricks' : undefined;
    const done = runSync(
      async (sync) => {
        const collection = await sync.collect({ source, label: source, origin });
        for (const edge of pairs.map(([from, to]) => ran(from, to, day))) {
          const [from, to] = [edge.from, edge.to].map((table) => ({ ...table, datastore }));
          collection.observe({ ...edge, from, to } as typeof edge);
          if (column) collection.observe({ ...edge, from, to, fromColumn: column, toColumn: 'x' } as typeof edge);
        }
        if (end === 'incomplete') collection.miss('Refused.');
        if (end === 'cancelled') controller.abort();
        if (end === 'fails') throw new Error('Down.');
      },
      {
        options: { days: 90, catalogs: [] },
        env: {},
        signal: controller.signal,
        now: '2026-03-01T00:00:00.000Z',
        progress: () => undefined,
        workspace: (noted) => syncWorkspace(this.workspace(), [], noted),
        open: (file) =>
          Promise.resolve({
            previous: this.sets.get(file),
            save: (set) => Promise.resolve(void this.sets.set(file, set)),
            close: () => Promise.resolve(),
          }),
      },
    );
    await (end === 'fails' || end === 'cancelled' ? expect(done).rejects.toThrow() : done);
  }

  forget([from, to]: Pair) {
    for (const { source, key } of forgetting(this.workspace(), from, to).stored) {
      const set = this.sets.get(source) as EvidenceSet;
      this.sets.set(source, { ...set, edges: set.edges.filter((edge) => edgeKey(edge) !== key) });
    }
  }
}

test("no origin alters another's edges, and a repeated sync changes nothing", async () => {
  const property = fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 12 }), async (steps) => {
    const world = new World();
    for (const next of steps) {
      const before = world.edges();
      let mayChange: (edge: string) => boolean;
      if ('source' in next) {
        const { source, end } = next;
        const stored = new Map(world.sets);
        await world.sync(next);
        mayChange = (edge) => edge.startsWith(source);
        const read = next.pairs.flatMap((ends) =>
          ['', next.column].map((column) => [source, column, ...ends].join(' ')),
        );
        if (end === 'fails' || end === 'cancelled') expect(world.sets).toEqual(stored);
        else if (end === 'whole' && ORIGINS[source] === 'catalog')
          expect(read).toEqual(expect.arrayContaining(world.edges().filter(mayChange)));
        else expect(world.edges()).toEqual(expect.arrayContaining(before));
        const once = new Map(world.sets);
        await world.sync(next);
        expect(world.sets).toEqual(once);
      } else if ('forget' in next) {
        mayChange = (edge) => edge.startsWith('w') && edge.endsWith(next.forget.join(' '));
        if (before.some(mayChange)) world.forget(next.forget);
        else expect(() => world.forget(next.forget)).toThrow();
        expect(world.edges().filter(mayChange)).toEqual([]);
      } else {
        Object.assign(world, next);
        mayChange = (edge) => edge.startsWith('code' in next ? 'code' : 'manual');
      }
      expect(world.edges().filter((edge) => !mayChange(edge))).toEqual(before.filter((edge) => !mayChange(edge)));
    }
  });
  await fc.assert(property, { seed: 9, numRuns: 100 });
});
