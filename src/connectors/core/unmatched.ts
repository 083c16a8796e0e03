// Says why a source's names do not meet the workspace's.
import { getOrAdd } from '../../model/collections';
import { CONFIG_FILE } from '../../model/config';
import type { Dataset, TableEnd } from '../../model/evidence';
import { compareText, count, listOf } from '../../model/text';

const EXAMPLES = 3;

export class Unmatched {
  /** The catalog that the code gives each `schema.table`, or nothing. */
  private readonly catalogInCode = new Map<string, string>();
  private readonly nearByCatalog = new Map<string, Set<string>>();
  private readonly examples = new Set<string>();

  constructor(tables: readonly TableEnd[]) {
    for (const { parts } of tables) if (parts.length > 1) this.catalogInCode.set(lastTwo(parts), parts.at(-3) ?? '');
  }

  /** Takes each end that a source names. */
  note(dataset: Dataset): void {
    if (dataset.kind !== 'table') return;
    const { parts, datastore } = dataset;
    if (this.examples.size < EXAMPLES) this.examples.add([datastore ?? [], parts.join('.')].flat().join(':'));
    if (datastore !== undefined) return;
    const catalog = parts.at(-3);
    if (catalog !== undefined && this.catalogInCode.has(lastTwo(parts)))
      getOrAdd(this.nearByCatalog, catalog.toLowerCase(), () => new Set()).add(lastTwo(parts));
  }

  /** The cause and the cure, if nothing was kept or what was kept cannot join the code's tables. */
  explain(isEmpty: boolean): string | undefined {
    const [best] = [...this.nearByCatalog].sort(([a, x], [b, y]) => y.size - x.size || compareText(a, b));
    const [catalog, near = []] = best ?? [];
    const apart = [...near].filter((name) => isEmpty || this.catalogInCode.get(name) === '');
    const [name] = apart;
    if (name !== undefined) {
      const inCode = [this.catalogInCode.get(name), name].filter(Boolean).join('.');
      return `The source has ${catalog}.${name} where the code has ${inCode}, and so for ${count(apart.length, 'table')}. If they are the same, set "defaultCatalog: ${catalog}" in ${CONFIG_FILE} and sync again.`;
    }
    return isEmpty
      ? `The source names tables such as ${listOf([...this.examples])}, and the code names none of them. Check --root, or keep a whole catalog with --catalog.`
      : undefined;
  }
}

function lastTwo(parts: readonly string[]): string {
  return parts.slice(-2).join('.').toLowerCase();
}
