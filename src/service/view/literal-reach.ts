import { sourcesOfValues } from '../../graph/edges';
import type { Graph } from '../../graph/graph';
import { type Column, isWhole, literalsOf, nameOf, type TableColumn } from '../../model/column';
import { componentsOf } from '../../model/components';

/** Which columns a literal feeds, from any distance. Each column upstream is looked at once, however many ask. */
export class LiteralReach {
  private readonly fed = new Map<TableColumn, boolean>();
  private readonly isAnywhere: boolean;

  constructor(private readonly graph: Graph) {
    const writesOne = ({ columns }: { readonly columns: readonly { readonly value: Column }[] }): boolean =>
      columns.some(({ value }) => isLiteral(value));
    this.isAnywhere = [...graph.allStatements()].some(({ writes }) => writes.some(writesOne));
  }

  feeds(values: readonly Column[]): boolean {
    if (values.some(isLiteral)) return true;
    if (!this.isAnywhere) return false;
    const sources = sourcesOfValues(this.graph, values);
    const inputs = new Map<
      TableColumn,
      { readonly values: readonly Column[]; readonly sources: readonly TableColumn[] }
    >();
    const unknownSourcesOf = (column: TableColumn): TableColumn[] => {
      const written = this.graph
        .tableOf(column.table)
        .valuesOf(nameOf(column))
        .map(({ value }) => value);
      const own = sourcesOfValues(this.graph, written);
      inputs.set(column, { values: written, sources: own });
      return own.filter((source) => !this.fed.has(source));
    };
    for (const cycle of componentsOf(
      sources.filter((source) => !this.fed.has(source)),
      unknownSourcesOf,
    )) {
      const isFed = cycle.some((column) => {
        const input = inputs.get(column);
        return (
          input !== undefined && (input.values.some(isLiteral) || input.sources.some((source) => this.fed.get(source)))
        );
      });
      for (const column of cycle) this.fed.set(column, isFed);
    }
    return sources.some((source) => this.fed.get(source));
  }
}

function isLiteral(value: Column): boolean {
  return literalsOf(value).some(isWhole);
}
