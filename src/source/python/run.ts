// The state of following one file.
import { MappedText } from '../mapped-text';
import { MAX_GENERATED_LENGTH, type SqlWriter } from '../sql-writer';
import { ALWAYS, both } from './choices';
import { Output } from './output';
import { Reads } from './reads';
import { Journal, Outdated, Scope } from './scope';
import type { Call, Callable, Instance, Value, When } from './values';

/** How a statement ends. `perhaps` is a `break` or `continue` on only some paths. */
export type Flow = 'next' | 'return' | 'break' | 'continue' | 'perhaps';

/** Where the code that is being followed stands. */
export interface Context {
  readonly run: Run;
  readonly scope: Scope;
  readonly returns: Value[];
  /** It is followed once for each call or item, so a branch that is not taken here says nothing about this one. */
  readonly specialised: boolean;
}

export interface Interpreter {
  /** Follows a call to a function of this file. */
  invoke(callable: Callable, call: Call, run: Run): Value;
}

class Exhausted extends Error {}

const STEPS = 500_000;
/** For each later statement, once those are spent. */
const RESERVE_STEPS = 2_000;
const CHARACTERS_PER_STEP = MAX_GENERATED_LENGTH / STEPS;

export class Run {
  readonly globals = new Scope();
  readonly journal = new Journal();
  readonly output: Output;
  readonly reads: Reads;
  /** Widget defaults and what `spark.conf.set` was given, under `widget:` and `conf:`. */
  readonly settings = new Scope();
  /** The name of each setting that has been read, by its value. */
  readonly settingNames = new Map<string, string>();
  /** Variables of the notebooks that this one runs. Each takes its place from where it is used. */
  readonly included = new Map<string, (at: MappedText) => Value>();
  /** The origins of the values that are worked out at run time, by the word that they share. */
  readonly computed = new Map<string, readonly string[]>();
  readonly outdated = new Outdated();
  /** What holds on the path that is being followed. */
  assumed = ALWAYS;
  /** How many times the code has branched. */
  forks = 0;
  /** Functions that nothing has called yet, by their bodies, each with its class. */
  readonly uncalled = new Map<Callable['body'], { callable: Callable; owner?: Instance }>();
  readonly called = new Set<Callable['body']>();
  readonly stack: Callable['body'][] = [];
  /** A pipeline calls its functions once the whole file has run. */
  readonly deferred: { at: MappedText; follow: () => void }[] = [];
  private steps = STEPS;
  private reserve = STEPS;

  constructor(
    out: SqlWriter,
    readonly valueOf: (name: string) => string | undefined,
    readonly interpreter: Interpreter,
    /** The file's name, as one word. */
    readonly file: string,
  ) {
    this.output = new Output(out, (length) => (this.steps -= length / CHARACTERS_PER_STEP));
    this.reads = new Reads(this.output);
  }

  spend(steps = 1): void {
    this.steps -= steps;
    if (this.steps < 0) throw new Exhausted();
  }

  /** Counts the work of making a text. */
  spendOn<T extends { readonly text: string }>(made: T): T {
    this.spend(made.text.length / CHARACTERS_PER_STEP);
    return made;
  }

  join(parts: readonly MappedText[]): MappedText {
    for (const part of parts) this.spendOn(part);
    return MappedText.join(parts);
  }

  /** Follows code that may not run. */
  assuming<T>(when: When, follow: () => T): T {
    const { assumed, output } = this;
    const { mayNotRun } = output;
    this.assumed = both(assumed, when);
    output.mayNotRun = true;
    try {
      return follow();
    } finally {
      this.assumed = assumed;
      output.mayNotRun = mayNotRun;
    }
  }

  /** Follows one top-level piece of code, which may cost only itself. */
  guard(at: () => MappedText, follow: () => void): void {
    const left = Math.max(0, this.steps);
    const granted = Math.min(this.reserve, Math.max(0, RESERVE_STEPS - left));
    this.reserve -= granted;
    this.steps = left + granted;
    try {
      follow();
    } catch (error) {
      this.stack.length = 0;
      if (error instanceof Exhausted || error instanceof RangeError)
        this.output.gap(at(), 'This Python expands too far, or is nested too deeply, to be followed.', 'limit');
      else this.output.gap(at(), `This Python could not be followed: ${String(error)}`);
    }
    this.reads.flush('loose');
  }
}
