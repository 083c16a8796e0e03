// The names of jobs and pipelines. Their tables gain a row at every change, so the last one counts.
import { type Entity, entityKey } from '../../../model/evidence';
import type { Reading } from './reading';
import { jsonList } from './scope';
import { listParameter } from './warehouse';

export async function readNames(reading: Reading, type: 'job' | 'pipeline'): Promise<void> {
  const { collection, warehouse, homes } = reading;
  const entities = [...collection.observations.values()].flatMap(({ to, by = [] }) =>
    to.kind === 'entity' ? [to] : by,
  );
  const ids = entities.filter((entity) => entity.type === type).map(({ id }) => id);
  if (ids.length === 0) return;
  const relation = `system.lakeflow.${type}s`;
  const sql = `
SELECT workspace_id, id, name, delete_time IS NOT NULL AS is_deleted
FROM (
  SELECT workspace_id, ${type}_id AS id, name, delete_time,
    row_number() OVER (PARTITION BY workspace_id, ${type}_id ORDER BY change_time DESC) AS age
  FROM ${relation}
  WHERE array_contains(${listParameter('ids')}, ${type}_id)
)
WHERE age = 1`;
  await reading.read(
    { relation, loss: `${type}s may show by id` },
    warehouse.rows({ sql, parameters: { ids: jsonList(ids) } }),
    ({ workspace_id: home, id = '', name, is_deleted: isDeleted }) => {
      const entity: Entity = { kind: 'entity', type, id };
      if (name !== undefined && homes.get(entityKey(entity)) === home)
        collection.name(entity, isDeleted === 'true' ? `${name} (deleted)` : name);
    },
  );
}
