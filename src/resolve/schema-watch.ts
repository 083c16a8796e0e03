import type { TableColumn } from '../model/column';
import { sameColumns, sameKeys, type Schema } from '../model/schema';
import { Shape, type ShapeWatcher } from './shape';

/**
 * Notes how much of a known schema one statement has looked at. Most only ask for a few columns by name, and so need not
 * be resolved again when the others change. Any other look at the columns counts as a look at all of them.
 */
export class SchemaWatch implements ShapeWatcher {
  /** Stands in for the schema. */
  readonly guarded: Schema;
  private readonly asked = new Set<string>();
  private hasSeenAll = false;

  constructor(private readonly schema: Schema) {
    const get = (): readonly TableColumn[] => {
      this.sawAll();
      return schema.columns;
    };
    this.guarded = Object.defineProperty({ ...schema }, 'columns', { get });
  }

  shape(): Shape {
    return Shape.watched(this.schema.columns, this);
  }

  sawName(key: string): void {
    this.asked.add(key);
  }

  sawAll(): void {
    this.hasSeenAll = true;
  }

  /** Whether the other schema would have given the same answers. */
  isAnsweredAlikeBy(other: Schema): boolean {
    if (this.hasSeenAll || other.openAt !== undefined || !sameKeys(this.schema.computed, other.computed)) return false;
    const askedOf = ({ columns }: Schema): TableColumn[] => columns.filter(({ key }) => this.asked.has(key));
    return sameColumns(askedOf(this.schema), askedOf(other));
  }
}
