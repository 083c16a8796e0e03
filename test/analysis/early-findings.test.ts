import { describe, expect, it } from 'vitest';
import { finish } from '../../src/model/steps';
import { LineageService } from '../../src/service';

const HUB = 'hub.sql';
const READERS = 300;

/** A hub, and readers that are all open in an editor which has been idle. */
function warehouse(reader: (index: number) => string, others: Record<string, string> = {}) {
  const files = new Map(Object.entries({ [HUB]: 'CREATE TABLE hub (id INT, price INT, note STRING)', ...others }));
  for (let index = 0; index < READERS; index++)
    files.set(`readers/${index}.sql`, `CREATE TABLE t${index} AS ${reader(index)}`);
  const base = new Map(files);
  const open = () => {
    const service = new LineageService({});
    for (const [path, text] of files) service.setFile(path, text);
    for (const [path, text] of base) service.setBaseline(path, text);
    return service;
  };
  const service = open();
  service.prepareForEdits();
  const type = (text: string, path = HUB) => {
    files.set(path, text);
    service.setFile(path, text);
    return finish(service.earlyFindings([...files.keys()]));
  };
  const early = (text: string) =>
    type(text)
      .get(HUB)
      ?.map(({ message }) => message);
  const final = () => service.findings(HUB).map(({ message }) => message);
  return { service, open, type, early, final };
}

const namesPrice = () => 'SELECT id, price FROM hub';
const WITHOUT_PRICE = 'CREATE TABLE hub (id INT, note STRING)';

describe('an edit to a table that many read', () => {
  it('is warned of from its first readers, with word that there are more, and then in full', () => {
    const { early, final } = warehouse(namesPrice);
    expect(early(WITHOUT_PRICE)).toEqual([
      'hub.price is dropped, which breaks 32 tables. Other readers are still being checked.',
    ]);
    expect(final()).toEqual(['hub.price is dropped, which breaks 300 tables.']);
  });

  it('gets a first word only on the edited file, which stays stale', () => {
    const { service, type } = warehouse(namesPrice);
    service.takeStalePaths();
    expect([...type(WITHOUT_PRICE).keys()]).toEqual([HUB]);
    expect(service.takeStalePaths()).toHaveLength(READERS + 1);
  });

  it('is cleared at once when it is undone', () => {
    const { early, final } = warehouse(namesPrice);
    early(WITHOUT_PRICE);
    final();
    expect(early('CREATE TABLE hub (id INT, price INT, note STRING)')).toEqual([]);
  });

  it('is not blamed for what an earlier edit broke in readers that it has yet to reach', () => {
    const { early, final } = warehouse((index) => (index < 40 ? 'SELECT note FROM hub' : namesPrice()));
    early(WITHOUT_PRICE);
    final();
    expect(early('CREATE TABLE hub (id INT, price INT)')).toEqual([
      expect.stringMatching(/^hub\.note is dropped, which breaks \d+ tables/),
    ]);
    expect(final()).toEqual(['hub.note is dropped, which breaks 40 tables.']);
  });

  it('raises no alarm for a reader that also takes the change by way of another table', () => {
    const { early, final } = warehouse(() => 'SELECT id FROM (SELECT * FROM hub UNION ALL SELECT * FROM copy)', {
      'z.sql': 'CREATE TABLE copy AS SELECT * FROM hub',
    });
    const messages = early('CREATE TABLE hub (id INT, price INT, note STRING, day DATE)');
    expect(messages).toEqual([expect.stringContaining('(1 changes downstream)')]);
    expect(final()).toEqual(['hub.day is added (1 changes downstream).']);
  });

  it('keeps its warning while only a late reader bears it out', () => {
    const { early, final } = warehouse((index) => (index === READERS - 1 ? namesPrice() : 'SELECT id FROM hub'));
    expect(early(WITHOUT_PRICE)).toEqual([]);
    expect(final()).toEqual(['hub.price is dropped, which breaks t299.']);
    expect(early(` ${WITHOUT_PRICE}`)).toBeUndefined();
  });

  it('waits for a reader that is edited too, which may hold an acknowledgement', () => {
    const { type, early, final } = warehouse(namesPrice);
    type(`-- lineage-lens: allow schema-break hub.price is retired\nSELECT id FROM hub`, 'readers/299.sql');
    final();
    expect(early(WITHOUT_PRICE)).toBeUndefined();
    expect(final()).toEqual([]);
  });

  it('ends as a fresh analysis does, when each keystroke cuts the last one short', () => {
    const { service, open, type } = warehouse((index) => (index % 2 ? namesPrice() : `SELECT * FROM t${index + 1}`));
    for (const text of ['(id INT, p INT', '(id INT, pr INT)', '(id INT, price STRING)', '(id INT, cost INT)'])
      type(`CREATE TABLE hub ${text}`);
    const fresh = open();
    expect([service.findings(), service.impact()]).toEqual([fresh.findings(), fresh.impact()]);
  });
});
