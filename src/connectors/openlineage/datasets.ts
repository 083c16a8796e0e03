// From OpenLineage's namespaces and names to tables and paths.
import { getOrAdd } from '../../model/collections';
import { type Dataset, endKey, type TableEnd } from '../../model/evidence';
import { type Event, type EventDataset, isOurExport, type Named } from './event';

const STORAGE = /^(?:s3[an]?|gs|gcs|abfss?|wasbs?|adl|hdfs|dbfs|file|oss|s?ftp)(?::|$)/i;

/** `//user:password@`, or Oracle's `thin:user/password@`. */
const ACCOUNT = /(\/\/|(?:thin|oci):).*@/;

/** One object for each dataset, however many events name it. */
export class Datasets {
  private readonly known = new Map<string, Dataset>();
  private readonly tablesAt = new Map<Dataset, Dataset>();

  of(named: Named, event: Event): Dataset {
    return this.shared(datasetOf(named, event));
  }

  /** Takes the symlinks too, which may tie a path to its table from either side. */
  described(described: EventDataset, event: Event): Dataset {
    const dataset = this.of(described, event);
    for (const link of described.facets?.symlinks?.identifiers ?? []) {
      const other = link.type?.toUpperCase() === 'TABLE' ? this.shared(tableOf(link)) : this.of(link, event);
      const [path, table] = dataset.kind === 'path' ? [dataset, other] : [other, dataset];
      if (path.kind === 'path' && table.kind === 'table') getOrAdd(this.tablesAt, path, () => table);
    }
    return dataset;
  }

  /** A path is the table that any event puts there. */
  resolved(dataset: Dataset): Dataset {
    return this.tablesAt.get(dataset) ?? dataset;
  }

  private shared(dataset: Dataset): Dataset {
    return getOrAdd(this.known, endKey(dataset), () => dataset);
  }
}

function datasetOf(named: Named, event: Event): Dataset {
  const { namespace, name } = named;
  if (/^file:?\/*$/i.test(namespace)) return { kind: 'path', path: name };
  if (STORAGE.test(namespace)) {
    const store = namespace.includes(':') ? bare(namespace) : `${namespace}:`;
    return { kind: 'path', path: `${store}/${name.replace(/^\/+|\?.*/g, '')}` };
  }
  const isSystem = isOurExport(event) && !namespace.includes('://') && namespace !== 'bigquery';
  return isSystem ? { kind: 'outside', system: namespace, name } : tableOf(named);
}

function tableOf({ namespace, name }: Named): TableEnd {
  return { kind: 'table', parts: name.split('.'), datastore: bare(namespace).toLowerCase() || undefined };
}

/** Some producers give a whole connection string. Only in Azure's storage is the part before `@` no account. */
export function bare(namespace: string): string {
  const address = /^(?:abfs|wasb)/i.test(namespace) ? namespace : namespace.replace(ACCOUNT, '$1');
  return address.replace(/[?;].*/s, '').replace(/(?<![:/])\/+$/, '');
}
