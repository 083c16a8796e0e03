// Aliases that are seen everywhere in their query, before columns of the same name, as ClickHouse's are.
import type { Step } from '../../model/column';
import type { Identifier, SelectItem } from '../../syntax/ast';
import type { Scope } from '../scope';
import { step } from '../steps';
import { evaluate } from './expression';

/** The aliases of one SELECT or WITH. Each is worked out when first named, in the scope that names it. */
export class NamedValues {
  private readonly items = new Map<string, SelectItem>();
  private readonly lambdas = new Map<string, Identifier>();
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
    for (const item of items) {
      const [alias] = item.aliases;
      if (alias) this.items.set(alias.text, item);
      if (alias && item.expression.kind === 'lambda') this.lambdas.set(alias.key, alias);
    }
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

  /** What a lambda with this alias takes from the query that calls it, besides its arguments. */
  findLambda(key: string, scope: Scope): Step | undefined {
    const alias = this.lambdaAlias(key);
    return alias && this.find(alias, scope);
  }

  private lambdaAlias(key: string): Identifier | undefined {
    return this.lambdas.get(key) ?? this.outer?.lambdaAlias(key);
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
