import { getOrAdd } from '../../model/collections';
import { NOTHING } from '../../model/column';
import type { Link } from '../../model/link';
import type { TableName } from '../../model/table-name';

/** Links by the keys of the tables at their ends. */
export class Links {
  private readonly byTarget = new Map<string, Link[]>();
  private readonly bySource = new Map<string, Link[]>();
  readonly names = new Map<string, TableName>();

  /** `listed` are tables that a source has, with or without links. */
  constructor(
    readonly all: readonly Link[],
    listed: readonly TableName[] = NOTHING,
  ) {
    for (const name of listed) getOrAdd(this.names, name.key, () => name);
    for (const link of all) {
      const { from, to } = link;
      getOrAdd(this.bySource, from.key, () => []).push(link);
      if (to) getOrAdd(this.byTarget, to.key, () => []).push(link);
      for (const name of to ? [from, to] : [from]) getOrAdd(this.names, name.key, () => name);
    }
  }

  into(key: string): readonly Link[] {
    return this.byTarget.get(key) ?? NOTHING;
  }

  outOf(key: string): readonly Link[] {
    return this.bySource.get(key) ?? NOTHING;
  }
}
