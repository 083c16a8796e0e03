// Which of the things that a source names are the workspace's concern.
import { Datastores } from '../graph/evidence/datastores';
import { nameOfDataset, tableEndOf } from '../graph/evidence/names';
import { CONFIG_FILE, OWN_DATASTORE } from '../model/config';
import { type Dataset } from '../model/evidence';
import type { Link } from '../model/link';
import type { SyncWorkspace } from '../model/sync';
import type { TableName } from '../model/table-name';
import { listOf } from '../model/text';
import type { Workspace } from '../workspace/workspace';

export function syncScope(workspace: Workspace, catalogs: readonly string[]): Omit<SyncWorkspace, 'analyse'> {
  const { graph, config, dialect } = workspace;
  const chosen = new Set(catalogs.map((catalog) => catalog.toLowerCase()));
  const declared = endsOf(graph.evidence.all().filter(({ support }) => support.origin === 'manual'));
  const tables = graph.namesInCode().map(tableEndOf);
  const keepsAll = tables.length + chosen.size === 0;
  const configured = new Datastores(config);

  const isWanted = (dataset: Dataset): boolean => {
    const { key, parts } = nameOfDataset(dataset);
    return graph.isInCode(key) || declared.has(key) || (dataset.kind === 'table' && chosen.has(parts[0] ?? ''));
  };
  const wants = (dataset: Dataset): boolean => isWanted(configured.mapped(dataset));
  const isSeed = (dataset: Dataset): boolean => {
    if (keepsAll || wants(dataset)) return true;
    if (dataset.kind !== 'table' || dataset.datastore === undefined) return false;
    const { parts } = configured.mapped(dataset);
    return !configured.isSetApart(dataset.datastore) && isWanted({ kind: 'table', parts });
  };

  return {
    tables,
    defaultCatalog: config.defaultCatalog,
    keep: (dataset) => void declared.set(nameOfDataset(dataset).key, nameOfDataset(dataset)),
    wants,
    isSeed,
    place({ source, datastores = [], home: before }) {
      const home = new Datastores(config, { datastores, home: before }).chooseHome(dialect.name);
      const placed = new Datastores(config, { datastores, home });
      const here = datastores.filter((name) => placed.shownAs(name) === undefined);
      // A chain may pass from one source to another.
      const elsewhere = endsOf(graph.synced.current.all.filter(({ support }) => support.source !== source));
      return {
        home,
        note: noteOn(datastores, here, placed),
        mapped: (dataset) => placed.mapped(dataset),
        isAnchor(dataset) {
          const mapped = placed.mapped(dataset);
          // Until one is known to be the workspace's, its names are kept in each, so that to map it takes no new sync.
          const isOurs = keepsAll || isWanted(mapped) || (here.length === 0 && isSeed(dataset));
          return isOurs || elsewhere.has(nameOfDataset(mapped).key);
        },
      };
    },
  };
}

function endsOf(links: readonly Link[]): Map<string, TableName> {
  return new Map(links.flatMap(({ from, to = from }) => [from, to]).map((name) => [name.key, name]));
}

function noteOn(all: readonly string[], here: readonly string[], placed: Datastores): string | undefined {
  const assumed = here.filter((name) => !placed.isMappedHere(name));
  if (assumed.length > 0)
    return `Took ${listOf(assumed)} for the workspace's own datastore. To change that, set "datastores" in ${CONFIG_FILE}.`;
  const free = all.filter((name) => !placed.isSetApart(name));
  if (here.length > 0 || free.length === 0) return undefined;
  return `None of ${listOf(free, 6)} is known to be the workspace's own datastore, so their tables stay apart from the code's. If one is, map it to "${OWN_DATASTORE}" under "datastores" in ${CONFIG_FILE}.`;
}
