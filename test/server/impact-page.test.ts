import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { impactBody, impactPage } from '../../src/extension/impact-html';
import { EFFECTS, type ImpactReport } from '../../src/model/impact-report';
import { impactView } from '../../src/server/features/impact-view';

/** Every name is `text`. Each section has `length` entries, and each entry `innerLength` lines or columns. */
function reportOf(text: string, length = 1, innerLength = 1): ImpactReport {
  const at = (line: number) => ({ file: text, range: { start: { line, character: 0 }, end: { line, character: 1 } } });
  const location = at(0);
  const lines = Array.from({ length: innerLength }, (_, line) => at(line));
  const many = <Item>(item: Item): Item[] => Array<Item>(length).fill(item);
  const named = { table: text, column: text, layer: null, location, reason: text };
  const consumer = { ...named, name: text, places: [...lines, ...lines], causes: [0], via: [], acknowledged: text };
  return {
    changes: many({ ...named, kind: 'column-dropped', description: text, feeds: lines.map(() => text) }),
    consumers: EFFECTS.flatMap((effect) => many({ ...consumer, effect })),
    literals: many({ ...named, text, kind: 'constant', acknowledged: true }),
    gaps: many({ kind: 'syntax', message: text, location }),
    basis: text,
  };
}

function pageOf(report: ImpactReport, scale?: number): string {
  return impactPage(report.basis, impactBody(impactView(report, scale), { root: report.basis }), 'nonce');
}

describe("the impact report's page", () => {
  it("shows the workspace's text as text", () => {
    const page = pageOf(reportOf('"><a href="x">'));
    expect(page).toContain('&#34;&#62;&#60;a href=&#34;x&#34;&#62;');
    expect(page).not.toContain('href="x"');
  });

  it('counts the whole of each section, and says how much it leaves out', () => {
    const page = pageOf(reportOf('t', 1345));
    expect(page.match(/\(1345\)<\/h2>/g)).toHaveLength(7);
    expect(page.match(/<li>1,245 more · <a [^>]+>Show more/g)).toHaveLength(7);
    expect(page.match(/<li>/g)).toHaveLength(7 * 101);
    expect(pageOf(reportOf('t', 100))).not.toContain('Show more');
  });

  it("cuts an entry's own lists too, and names each line once", () => {
    const report = reportOf('t', 1, 13);
    expect(pageOf(report)).toContain('t, t and 3 more');
    expect(pageOf(report)).toContain('t:10</a>, 3 more');
    expect(pageOf(report, 2)).not.toContain('Show more');
  });

  it("gives each effect the graph's colours, and other headings no class", () => {
    const page = pageOf(reportOf('t'));
    const graph = readFileSync('webview/styles/colours.css', 'utf8');
    const values = (css: string, before: string) =>
      [...css.matchAll(RegExp(`${before}: (.+);`, 'g'))].map(([, value]) => value);
    for (const effect of EFFECTS) {
      const property = effect === 'possible' ? 'literal' : effect;
      expect(values(page, `\\.${effect} { color`)).toEqual(values(graph, `--lens-${property}`));
    }
    expect(page.match(/<h2 [^>]*>/g)).toEqual(EFFECTS.map((effect) => `<h2 class="${effect}">`));
  });
});
