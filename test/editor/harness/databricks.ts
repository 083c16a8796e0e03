import { serve } from '../../connectors/loopback-server';
import { TOKEN, UnityCatalog } from '../../connectors/unity-catalog';
import type { Sandbox } from './sandbox';

export type Databricks = Awaited<ReturnType<typeof standInForDatabricks>>;

/** Unity Catalog's REST API, and a warehouse that never answers. `variables` lead an editor to it and to nothing else. */
export async function standInForDatabricks(sandbox: Sandbox) {
  const catalog = new UnityCatalog();
  const served = await serve(
    (call) => (call.path.startsWith('/sql/') ? { raw: () => undefined } : catalog.handler(call)),
    sandbox.root,
  );
  const inherited = Object.keys(process.env).filter((name) => /^DATABRICKS_|_proxy$/i.test(name));
  const variables = {
    ...Object.fromEntries(inherited.map((name) => [name, ''])),
    NODE_EXTRA_CA_CERTS: served.certificate ?? '',
    DATABRICKS_CONFIG_FILE: sandbox.write('databrickscfg', `[staging]\nhost = ${served.origin}\ntoken = ${TOKEN}\n`),
  };
  return { ...served, catalog, variables };
}
