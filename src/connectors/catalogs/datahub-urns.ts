// What DataHub's identifiers name.
import { SetMap } from '../../model/collections';
import { data, type DataAsset, outside, table } from './catalog';

const DATASET_URN = /^urn:li:dataset:\(urn:li:dataPlatform:([^,]+),(.+),(\w+)\)$/;
const STORAGE_SCHEMES = new Map([
  ['s3', 's3'],
  ['gcs', 'gs'],
  ['hdfs', 'hdfs'],
]);
/** Platforms whose datasets are not tables that SQL can name. */
const OUTSIDE =
  /^(abs|adls.*|file|kafka.*|kinesis|pulsar|looker|lookml|metabase|mode|powerbi.*|preset|qlik.*|quicksight|sigma|superset|tableau|salesforce|external)$/i;

export class DatasetUrns {
  /** By platform. A dataset that is known only through lineage has its instance in its name alone. */
  private readonly instances = new SetMap<string, string>();

  /** A dbt model is named for its sibling, the table that it builds. */
  assetOf(urn: string, instance: string | undefined, siblings: readonly string[]): DataAsset {
    const [sibling] = isDbtModel(urn) ? siblings : [];
    const [, platform, escaped, environment = ''] = DATASET_URN.exec(sibling ?? urn) ?? [];
    if (platform === undefined || escaped === undefined) return outside(urn, 'DataHub', urn.replace(/^urn:li:/, ''));
    const name = unescaped(escaped);
    if (instance !== undefined && sibling === undefined) this.instances.add(platform, instance.toLowerCase());
    const prefix = [...this.instances.get(platform)].find((known) => name.toLowerCase().startsWith(`${known}.`));
    const bare = prefix === undefined ? name : name.slice(prefix.length + 1);

    const scheme = STORAGE_SCHEMES.get(platform);
    if (scheme) return data(urn, { kind: 'path', path: `${scheme}://${bare}` });
    if (OUTSIDE.test(platform)) return outside(urn, platform, name);
    const place = [prefix, environment === 'PROD' ? undefined : environment].filter(Boolean).join('/');
    return table(urn, place ? `${platform}://${place}` : platform, bare.split('.'));
  }
}

export function isDbtModel(urn: string): boolean {
  return urn.includes('dataPlatform:dbt,');
}

/** `[version=2.0].[type=struct].address.[type=string].city` counts as its top-level column. */
export function fieldName(path: string): string {
  const plain = unescaped(path).replace(/\[[^\]]*\]\.?/g, '');
  return plain.split('.')[0] ?? plain;
}

/** A URN escapes only the characters that give it its structure. */
function unescaped(text: string): string {
  return text.replace(/%(28|29|2C)/gi, decodeURIComponent);
}
