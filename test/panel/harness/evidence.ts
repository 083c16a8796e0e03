import { LineageService } from '../../../src/service';
import { entity, ran, synced, table } from '../../analysis/evidence-fixture';
import { SHOP } from './workspaces';

const [board, oldJob] = [entity('dashboard', '01ef'), entity('job', '7')];

export const BOARD = 'recorded databricks dashboard:01ef';

/** The shop, fed by SAP and read by Power BI. Its sales were once loaded from `legacy.sales`. */
export function recordedShop(): LineageService {
  const set = synced(
    [
      ran('silver.lines', 'gold.sales', '2026-03-01', '2026-03-02'),
      ran('silver.lines#net', 'gold.sales#total', '2026-03-01', '2026-03-02'),
      ran('finance.fixes', 'gold.sales', '2026-03-03'),
      ran('finance.fixes#delta', 'gold.sales#total', '2026-03-03'),
      ran('legacy.sales', 'gold.sales', '2026-01-05'),
      ran('gold.sales', board, '2026-03-04', '2026-03-05', '2026-03-06'),
      ran('gold.sales#total', board, '2026-03-06'),
      ran('gold.sales', oldJob, '2026-03-07'),
    ],
    {
      tables: [{ table: table('gold.sales'), recreatedAt: '2026-02-01T00:00:00.000Z' }],
      names: [
        [board, 'Sales <b>v1.2</b>'],
        [oldJob, 'export'],
      ],
    },
  );
  const edges = [
    { from: { system: 'SAP', name: 'VBAP' }, to: 'erp.feed', columns: [{ from: 'NETPR', to: 'price' }] },
    { from: 'gold.sales', to: { system: 'Power BI', name: 'Revenue' }, note: 'a nightly import' },
  ];
  const service = new LineageService({ edges }, undefined, { sets: [set], unreadable: [] });
  for (const [path, text] of Object.entries(SHOP)) service.setFile(path, text);
  return service;
}
