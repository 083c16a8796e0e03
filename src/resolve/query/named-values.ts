// Aliases that are seen everywhere in their query, before columns of the same name, as ClickHouse's are.
import type { Step } from '../../model/column';
import type { Identifier, SelectItem } from '../../syntax/ast';
import type { Scope } from '../scope';
import { step } from '../steps';
import { evaluate } from './expression';

/** The aliases of one SELECT or WITH. Each is worked out when first named, in the scope that names it. */
export class NamedValues {
  private readonly items = new Map<string, SelectItem>();
  private readonly steps = new Map<SelectItem, Step>();
  /** Inside its own expression, a name is the column's. Shared with the inner queries. */
  private readonly underway: Set<SelectItem>;
  /** The nearest WITH around it. A SELECT's own aliases do not reach its subqueries. */
  private readonly outer: NamedValues | undefined;

  constructor(
    items: readonly SelectItem[],
    private readonly clause: 'select' | 'with',
    around: NamedValues | undefined,
  ) {
    for (const item of items) if (item.aliases[0]) this.items.set(item.aliases[0].text, item);
    this.outer = around?.clause === 'select' ? around.outer : around;
    this.underway = around?.underway ?? new Set();
  }

  find({ text }: Identifier, scope: Scope): Step | undefined {
    const own = this.items.get(text);
    if (own && !this.underway.has(own)) return this.stepOf(own, scope);
    for (let level = this.outer; level; level = level.outer) {
      const item = level.items.get(text);
      // A subquery has one value for all. Any other expression reads the columns of the query that names it.
      if (item && !this.underway.has(item))
        return (item.expression.kind === 'subquery' ? level : this).stepOf(item, scope);
    }
    return undefined;
  }

  /** `item` has an alias. */
  stepOf(item: SelectItem, scope: Scope): Step {
    let made = this.steps.get(item);
    if (made) return made;
    const alias = item.aliases[0] as Identifier;
    this.underway.add(item);
    made = step(scope.dataset, item, alias, 'own', evaluate(item.expression, scope));
    this.underway.delete(item);
    this.steps.set(item, made);
    scope.run.referTo(made, alias, 'declaration');
    return made;
  }

  /** A subquery's tables are read even if nothing names it. */
  resolveSubqueries(scope: Scope): void {
    for (const item of this.items.values()) if (item.expression.kind === 'subquery') this.stepOf(item, scope);
  }
}
