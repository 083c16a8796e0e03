import { type Column, type Dataset, NOTHING } from '../model/column';
import type { ReadRole } from '../model/lineage';
import type { TableName } from '../model/table-name';
import type { Identifier, NamedWindow } from '../syntax/ast';
import { bind, type Chain } from './bind/environment';
import type { NamedValues } from './query/named-values';
import type { Resolution } from './resolution';
import { Shape } from './shape';

/** A relation that a column can be qualified by. */
export interface NamedRelation {
  /** The keys of its alias, or else of its whole name. */
  readonly qualifier: readonly string[];
  /** Set when the qualifier is a table's own name. */
  readonly table?: TableName;
  readonly shape: Shape;
}

/** What a FROM clause offers. */
export interface Input {
  readonly relations: readonly NamedRelation[];
  /** What `*` and a bare name see. USING makes it differ from the relations laid end to end. */
  readonly shape: Shape;
}

export const NO_INPUT: Input = { relations: NOTHING, shape: Shape.EMPTY };

export function inputOf(shape: Shape, qualifier?: readonly string[], table?: TableName): Input {
  return { relations: qualifier ? [{ qualifier, table, shape }] : NOTHING, shape };
}

export function sideBySide(left: Input, right: Input): Input {
  return { relations: left.relations.concat(right.relations), shape: left.shape.followedBy(right.shape) };
}

interface CommonTable {
  readonly dataset: Dataset;
  readonly shape: Shape;
}

/** The names in reach at one point of a query. Each subquery, lambda and ORDER BY adds a level. */
export class Scope {
  /** The outputs so far of this level's select list, which later items and clauses may name. */
  aliases: readonly Column[] = NOTHING;
  /** Only a subquery can see them yet. */
  hidesAliases = false;
  windows: readonly NamedWindow[] = NOTHING;
  lambdaParameters: readonly Identifier[] = NOTHING;

  private constructor(
    readonly run: Resolution,
    readonly parent: Scope | undefined,
    readonly input: Input,
    readonly ctes: Chain<CommonTable>,
    /** Owns the steps made here. */
    readonly dataset: Dataset,
    /** What a select list's columns are for: a subquery inside a filter only filters. */
    readonly role: 'value' | ReadRole,
    /** In a dialect whose aliases are seen everywhere. */
    readonly named: NamedValues | undefined,
  ) {}

  static of(run: Resolution, dataset: Dataset): Scope {
    return new Scope(run, undefined, NO_INPUT, undefined, dataset, 'value', undefined);
  }

  over(input: Input): Scope {
    return new Scope(this.run, this, input, this.ctes, this.dataset, this.role, this.named);
  }

  naming(named: NamedValues): Scope {
    return new Scope(this.run, this, NO_INPUT, this.ctes, this.dataset, this.role, named);
  }

  within(dataset: Dataset, role = this.role): Scope {
    return new Scope(this.run, this, NO_INPUT, this.ctes, dataset, role, this.named);
  }

  /** Replaces this level, which has no input of its own, so that many CTEs make no deep chain of scopes. */
  withCte(key: string, table: CommonTable): Scope {
    const parent = this.input === NO_INPUT && this.aliases.length === 0 ? this.parent : this;
    return new Scope(this.run, parent, NO_INPUT, bind(this.ctes, key, table), this.dataset, this.role, this.named);
  }
}
