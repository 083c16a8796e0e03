// What a file's temporary views mean as they are replaced, and where that is no longer certain.
import type { TableName } from '../../model/table-name';
import type { ObjectName } from '../../syntax/ast';
import { bind, type Chain, type Environment, lookUp, type Temporary, visibleIn } from './environment';
import { localKey, spell } from './naming';

type Temporaries = Chain<Temporary>;

export function temporaryKey(name: ObjectName, environment: Environment): string {
  return localKey(spell(name, environment) ?? []);
}

export function findTemporary(name: ObjectName, environment: Environment): Temporary | undefined {
  return environment.temporaries && lookUp(environment.temporaries, temporaryKey(name, environment));
}

/** Why the lineage of a statement that reads or writes this name may be wrong or incomplete. */
export function doubtAbout(name: ObjectName, writes: boolean, environment: Environment): string | undefined {
  const temporary = findTemporary(name, environment);
  return writes && temporary?.isView
    ? `${temporary.name.text} is a temporary view, so this changes the table under it, which is not linked to it.`
    : temporary?.doubt;
}

/** `reads` are the keys of the names in its query. */
export function withTemporary(
  temporaries: Temporaries,
  key: string,
  made: { readonly name: TableName; readonly isView: boolean },
  reads: readonly string[],
): Temporaries {
  const over: string[] = [];
  let doubt: string | undefined;
  for (const read of new Set(reads)) {
    const under = lookUp(temporaries, read);
    doubt ??= under?.doubt;
    if (under && made.isView) over.push(...(read === key ? under.over : [read]));
  }
  return bind(withoutTemporary(temporaries, key), key, { ...made, over, doubt });
}

/** A view's query is resolved again on each read, so the views over this one no longer mean what they did. */
export function withoutTemporary(temporaries: Temporaries, key: string): Temporaries {
  const old = lookUp(temporaries, key);
  if (!old) return temporaries;
  const doubt = `This depends on ${old.name.text}, which has been replaced since. Its earlier query is the one followed.`;
  return bind(doubting(temporaries, key, doubt), key, undefined);
}

/** Casts doubt on a view, and on all that are built on it. */
export function doubting(temporaries: Temporaries, key: string, doubt: string): Temporaries {
  const visible = visibleIn(temporaries);
  let result = temporaries;
  // A set's iterator also visits what is added to it on the way.
  const keys = new Set([key]);
  for (const next of keys) {
    const temporary = visible.get(next);
    if (!temporary || (temporary.doubt !== undefined && next !== key)) continue;
    result = bind(result, next, { ...temporary, doubt });
    for (const [other, { over }] of visible) if (over.includes(next)) keys.add(other);
  }
  return result;
}

export function dependsOnPath({ name }: Temporary): string {
  return `Which definition of ${name.text} holds here is decided at run time. Only one of them is followed.`;
}

/** After one of several paths has run. Code that runs is assumed, so a view that only one path makes is that one. */
export function mergeTemporaries(before: Temporaries, outcomes: readonly Temporaries[]): Temporaries {
  const changed = new Set<string>();
  for (const outcome of outcomes)
    for (let link = outcome; link && link !== before; link = link.older) changed.add(link.key);

  let merged = before;
  for (const key of changed) {
    const candidates = outcomes.flatMap((outcome) => lookUp(outcome, key) ?? []);
    const last = candidates.at(-1);
    const agree = candidates.every(({ name }) => name === last?.name);
    const doubt = last && !agree ? dependsOnPath(last) : candidates.find((candidate) => candidate.doubt)?.doubt;
    merged = bind(merged, key, last && { ...last, doubt });
  }
  return merged;
}
