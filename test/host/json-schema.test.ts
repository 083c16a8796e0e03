import { expect, test } from 'vitest';
import * as z from 'zod';
import { configSchema } from '../../src/host/config-schema';
import { DIALECT_NAMES } from '../../src/syntax/dialects';

test('the committed JSON Schema is current; `npm run schema` writes it anew', async () => {
  const schema = z.toJSONSchema(configSchema, { target: 'draft-7' });
  // The host cannot know the dialects; at run time the service checks the name.
  const dialect = { ...(schema.properties?.dialect as object), enum: DIALECT_NAMES };
  const complete = { title: 'Lineage Lens configuration', ...schema, properties: { ...schema.properties, dialect } };
  await expect(`${JSON.stringify(complete, null, 2)}\n`).toMatchFileSnapshot('../../media/lineage-lens.schema.json');
});
