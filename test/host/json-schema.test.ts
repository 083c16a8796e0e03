import { expect, test } from 'vitest';
import * as z from 'zod';
import { configSchema } from '../../src/host/config-schema';
import { DIALECT_SPELLINGS } from '../../src/model/dialect-name';

test('the committed JSON Schema is current; `npm run schema` writes it anew', async () => {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
  // The enum is for completion. At run time, letter case and punctuation do not count.
  const names = { type: 'string', enum: [...DIALECT_SPELLINGS.keys()] };
  const dialect = { ...(schema.properties?.dialect as object), ...names };
  const dialects = { ...(schema.properties?.dialects as object), additionalProperties: names };
  const complete = {
    title: 'Lineage Lens configuration',
    ...schema,
    properties: { ...schema.properties, dialect, dialects },
  };
  await expect(`${JSON.stringify(complete, null, 2)}\n`).toMatchFileSnapshot('../../media/lineage-lens.schema.json');
});
