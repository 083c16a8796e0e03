import { expect, it } from 'vitest';
import { safeFileName } from '../../src/model/file-name';

it.each([
  ['gold.größe-lineage.png', 'gold.größe-lineage.png'],
  ['SAP:a/b\\c "d".md', 'SAP_a_b_c_d_.md'],
  ['Aux.calendar-evidence.md', 'Aux_calendar-evidence.md'],
  ['auxiliary.con.md', 'auxiliary.con.md'],
])('%s is saved as %s', (text, name) => {
  expect(safeFileName(text)).toBe(name);
});
