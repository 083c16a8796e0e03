// Variables, and what becomes of them where the code branches.
import { eitherOf, heldBy, type Value } from './values';

export class Scope {
  readonly variables = new Map<string, Value>();
  /** Names that `global` or `nonlocal` gave to another scope. */
  readonly lent = new Map<string, Scope>();

  constructor(readonly parent?: Scope) {}

  get(name: string): Value | undefined {
    return this.ownerOf(name)?.variables.get(name);
  }

  ownerOf(name: string): Scope | undefined {
    return this.variables.has(name) ? this : (this.lent.get(name) ?? this.parent)?.ownerOf(name);
  }
}

export type Changes = Map<Scope, Map<string, Value | undefined>>;

/** Every assignment goes through this, so that one path can be undone before the next is tried. */
export class Journal {
  private before: Changes | undefined;

  set(scope: Scope, name: string, value: Value): void {
    const earlier = this.before && changesTo(this.before, scope);
    if (earlier && !earlier.has(name)) earlier.set(name, scope.variables.get(name));
    scope.variables.set(name, value);
  }

  /** Runs a path, undoes its assignments, and gives them. */
  attempt(path: () => void): Changes {
    const outer = this.before;
    const changes: Changes = (this.before = new Map<Scope, Map<string, Value | undefined>>());
    try {
      path();
    } finally {
      this.before = outer;
    }
    for (const [{ variables }, names] of changes) {
      for (const [name, earlier] of names) {
        names.set(name, variables.get(name));
        if (earlier) variables.set(name, earlier);
        else variables.delete(name);
      }
    }
    return changes;
  }

  /** After one of these paths has run. Code that runs is assumed, so a variable that only one defines is that one's. */
  merge(paths: readonly Changes[]): void {
    const merged: Changes = new Map();
    for (const [scope, names] of paths.flatMap((changes) => [...changes])) {
      const done = changesTo(merged, scope);
      for (const name of names.keys()) {
        if (done.has(name)) continue;
        const values = paths.flatMap((changes) => changes.get(scope)?.get(name) ?? scope.variables.get(name) ?? []);
        done.set(name, undefined);
        this.set(scope, name, heldBy(eitherOf(values, name), name));
      }
    }
  }

  /** Keeps only the new variables of a path that is not taken: the functions that it defined still need them. */
  keepNew(changes: Changes): void {
    for (const [scope, names] of changes)
      for (const [name, value] of names) if (value && !scope.get(name)) this.set(scope, name, value);
  }
}

function changesTo(changes: Changes, scope: Scope): Map<string, Value | undefined> {
  const names = changes.get(scope) ?? new Map<string, Value | undefined>();
  changes.set(scope, names);
  return names;
}
