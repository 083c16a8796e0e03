// Variables, and what becomes of them where the code branches.
import { choiceOf } from './choices';
import { derivedFrom, heldBy, type Value, type When } from './values';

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

/** Lists and dicts that have been changed through one variable, and so are not known through any other. */
export class Outdated {
  private readonly values = new WeakSet<Value>();
  private added: Value[] | undefined;

  has(value: Value): boolean {
    return this.values.has(value);
  }

  add(value: Value): void {
    if (!this.has(value)) this.added?.push(value);
    this.values.add(value);
  }

  /** What is still known of the value. */
  current(value: Value, path: string): Value {
    return this.has(value) ? derivedFrom([value], path) : value;
  }

  /** Runs a path, and takes back and gives what it outdated. */
  attempt(path: () => void): Value[] {
    const outer = this.added;
    const added: Value[] = (this.added = []);
    try {
      path();
    } finally {
      this.added = outer;
    }
    for (const value of added) this.values.delete(value);
    return added;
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
  merge(paths: readonly { changes: Changes; when: When }[], outdated: Outdated): void {
    const merged: Changes = new Map();
    for (const [scope, names] of paths.flatMap(({ changes }) => [...changes])) {
      const done = changesTo(merged, scope);
      for (const name of names.keys()) {
        if (done.has(name)) continue;
        const outcomes = paths.flatMap(({ changes, when }) => {
          const value = changes.get(scope)?.get(name) ?? scope.variables.get(name);
          return value ? [{ value: outdated.current(value, name), when }] : [];
        });
        done.set(name, undefined);
        this.set(scope, name, heldBy(choiceOf(outcomes, name), name));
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
