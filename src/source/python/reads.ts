// Puts DataFrames into SQL, and sees that one which is never written still shows as a consumer.
import { MappedText } from '../mapped-text';
import { sqlAt, UNFOLLOWED } from '../sql-writer';
import type { Output } from './output';
import { contentsOf, type Frame, type Input, type Value } from './values';

interface Use {
  /** A variable has held it, so a later statement may yet write it. */
  held: boolean;
  /** Code that we do not follow has used it. */
  touched: boolean;
  /** The most that the SQL says of it so far. */
  shown: 'no' | 'read' | 'unfollowed';
}

export class Reads {
  private readonly uses = new Map<Input, Use>();
  private fresh: Input[] = [];

  constructor(private readonly output: Output) {}

  /** `namesColumns`: it is a query with no `*`, which says all there is to say of what it needs. */
  open(input: Input, streaming: boolean, namesColumns = false): Frame {
    if (!namesColumns) {
      this.uses.set(input, { held: false, touched: false, shown: input.kind === 'query' ? 'read' : 'no' });
      this.fresh.push(input);
    }
    return { kind: 'frame', inputs: [input], untouched: true, streaming };
  }

  hold(value: Value): void {
    for (const item of contentsOf([value])) {
      const frame = item.kind === 'writer' ? item.frame : item.kind === 'delta' ? item.source : item;
      if (frame?.kind === 'frame') for (const use of this.usesOf(frame)) use.held = true;
    }
  }

  touch<T extends Value>(value: T): T {
    if (value.kind === 'frame') for (const use of this.usesOf(value)) use.touched = true;
    return value;
  }

  /** The frame as it stands after FROM. */
  relation(frame: Frame, at: MappedText): MappedText {
    const exact = frame.untouched ? frame.inputs[0] : undefined;
    for (const use of this.usesOf(frame)) use.shown = exact && use.shown !== 'unfollowed' ? 'read' : 'unfollowed';
    return exact?.relation ?? unfollowed(frame.inputs, at);
  }

  query(frame: Frame, at: MappedText): MappedText {
    return sqlAt(at)`SELECT * FROM ${this.relation(frame, at)}`;
  }

  /** A DataFrame keeps the table that its name meant when it was read, so this comes before a USE. */
  pinNames(): void {
    for (const [input, use] of this.uses) {
      if (input.kind !== 'table' || use.shown !== 'no' || input.relation.text.split('.').length > 2) continue;
      input.relation = this.output.view(sqlAt(input.at)`SELECT * FROM ${input.relation}`, input.at);
      use.shown = 'read';
    }
  }

  /** Writes the reads that nothing else shows: those that no variable holds, or all of them. */
  flush(which: 'loose' | 'all'): void {
    const inputs = which === 'all' ? [...this.uses.keys()] : this.fresh;
    this.fresh = [];
    for (const input of inputs) {
      const use = this.uses.get(input);
      if (!use || (use.held && which === 'loose')) continue;
      this.uses.delete(input);
      const hidden = use.touched && input.kind !== 'files';
      if (use.shown === 'unfollowed' || (use.shown === 'read' && !hidden)) continue;
      const relation = hidden ? unfollowed([input], input.at) : input.relation;
      this.output.statement(sqlAt(input.at)`SELECT * FROM ${relation}`, input.at);
    }
  }

  private usesOf({ inputs }: Frame): Use[] {
    return inputs.flatMap((input) => this.uses.get(input) ?? []);
  }
}

function unfollowed(inputs: readonly Input[], at: MappedText): MappedText {
  const sql = sqlAt(at);
  const tables = inputs.map(({ kind, relation }) =>
    kind === 'files' ? sql`, TABLE(SELECT * FROM ${relation})` : sql`, TABLE(${relation})`,
  );
  return sql`${UNFOLLOWED}('DataFrame code'${MappedText.join(tables)})`;
}
