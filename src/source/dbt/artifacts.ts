import { asRecord, asText } from '../yaml';
import type { Settings } from './context';

/** What an earlier run of dbt left in the target folder. Whether an entry still holds is for the caller to judge. */
export class Artifacts {
  private readonly manifest: Settings;
  private readonly catalog: Settings;

  constructor(
    private readonly project: string,
    manifest: string | undefined,
    catalog: string | undefined,
  ) {
    this.manifest = parse(manifest);
    this.catalog = parse(catalog);
  }

  get adapter(): string | undefined {
    return asText(asRecord(this.manifest.metadata).adapter_type);
  }

  node(role: string, name: string, version?: string): Settings {
    const id = `${role}.${this.project}.${name}${version === undefined ? '' : `.v${version}`}`;
    return asRecord(asRecord(this.manifest.nodes)[id]);
  }

  source(source: string, table: string): Settings {
    return asRecord(asRecord(this.manifest.sources)[`source.${this.project}.${source}.${table}`]);
  }

  sourceColumns(source: string, table: string): { readonly name: string; readonly type: string | undefined }[] {
    const { columns } = asRecord(asRecord(this.catalog.sources)[`source.${this.project}.${source}.${table}`]);
    return Object.entries(asRecord(columns))
      .sort(([, a], [, b]) => Number(asRecord(a).index) - Number(asRecord(b).index))
      .map(([name, column]) => ({ name, type: asText(asRecord(column).type) }));
  }
}

export function recordedName({ database, schema, alias, identifier }: Settings): string[] | undefined {
  const name = asText(alias ?? identifier);
  return name ? [asText(database), asText(schema), name].filter((part): part is string => Boolean(part)) : undefined;
}

/** As dbt records a file's text. */
export function normalised(code: string): string {
  return code.replace(/\r\n?/g, '\n').trim();
}

function parse(text: string | undefined): Settings {
  try {
    return asRecord(JSON.parse(text ?? '{}'));
  } catch {
    // Cut short by a run in progress. The project's own files say enough without it.
    return {};
  }
}
