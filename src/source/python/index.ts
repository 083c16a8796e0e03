// Follows Python without running it, and writes the SQL that it stands for.
import type { MappedText } from '../mapped-text';
import type { SqlWriter } from '../sql-writer';
import { extentOf, parseBlocks, type Statement } from './blocks';
import { includeExports, type PythonExports, variablesOf } from './exports';
import { invoke, readUncalled } from './functions';
import { SQL_START } from './hand-offs';
import { Run } from './run';
import { lastStatementIn, runSql } from './session';
import { executeBlock } from './statements';
import { bind } from './targets';
import { type Call, textValue } from './values';

export type { PythonExports };

const SPARK =
  /spark|\b(?:dlt|dbutils|DeltaTable|sqlContext|saveAsTable|insertInto|writeTo|toTable|writeStream)\b|TempView\b|@dp\.|\.write\s*\.|(?<![\w.])sql\(/i;
const QUOTED_SQL = new RegExp(String.raw`["']\s*(?:${SQL_START})`, 'i');
const HIDES_LINEAGE =
  /\.(?:sql|table|read|readStream|load|write|writeStream|writeTo|saveAsTable|insertInto|toTable|merge)\b|TempView\b|\b(?:dlt|dp|DeltaTable)\./;
const ALLOW = /^#\s*lineage-lens:/i;

/** A quick test on the whole file's text. When false the file is not parsed, unless another notebook %runs it. */
export function mayUseSpark(text: string): boolean {
  return SPARK.test(text) || QUOTED_SQL.test(text);
}

export class PythonReader {
  private readonly run: Run;
  private readonly calledNames = new Set<string>();
  private inherited: PythonExports['variables'] = new Map();

  /** `valueOf` gives a job parameter, widget, pipeline setting or --var by name, if the surroundings have one. */
  constructor(out: SqlWriter, valueOf: (name: string) => string | undefined, path: string) {
    const file = path.replace(/^.*\/|\.\w+$/g, '').replace(/[^\p{L}\p{N}_]+/gu, '_');
    this.run = new Run(out, valueOf, { invoke }, file);
  }

  /** A whole .py file, or one notebook cell. Never throws. */
  read(code: MappedText): void {
    const { run } = this;
    const all: Statement[] = [];
    const statements = parseBlocks(code, (statement) => all.push(statement));
    const decorated = new Map(all.map((statement) => [statement.decorators[0], statement]));
    for (const statement of all) this.note(statement, decorated.get(statement) ?? statement);
    for (const statement of statements) {
      run.guard(
        () => extentOf(statement),
        () => executeBlock([statement], { run, scope: run.globals, returns: [], specialised: false }),
      );
    }
  }

  /** A SQL cell whose result Python goes on to use, as `_sqldf`. */
  readResult(sql: MappedText): void {
    const { run } = this;
    const start = lastStatementIn(sql.text);
    const at = sql.slice(start);
    const call: Call = { name: 'sql', positional: [], named: new Map(), open: false, at };
    const follow = (): void => {
      if (start > 0) run.output.statement(sql.slice(0, start), sql);
      const context = { run, scope: run.globals, returns: [], specialised: false };
      bind('_sqldf', runSql(textValue(at), call, run, false), context);
    };
    run.guard(() => sql, follow);
  }

  /** At a %run: takes in that notebook's variables. */
  include(exports: PythonExports): void {
    includeExports(exports, this.run);
    this.inherited = new Map([...this.inherited, ...exports.variables]);
  }

  /** Called once, after the last cell. Writes whatever was waiting, and gives the variables as they stand. */
  finish(): PythonExports {
    const { run } = this;
    const variables = variablesOf(run, this.inherited);
    const followDeferred = (): void => {
      for (const { at, follow } of run.deferred.splice(0)) run.guard(() => at, follow);
    };
    followDeferred();
    readUncalled(run, (name) => this.calledNames.has(name));
    followDeferred();
    run.reads.flush('all');
    return { variables, computed: run.computed, views: run.output.views };
  }

  /** What holds of a line whether it runs or not. `whole` is the function that a first decorator belongs to. */
  private note({ keyword, broken, place, code, line }: Statement, whole: Statement): void {
    const { output } = this.run;
    if (broken && HIDES_LINEAGE.test(place.text)) output.gap(place, 'This Python does not parse.', 'syntax');
    if (keyword !== 'def') for (const [name] of place.text.matchAll(/\b\w+(?=\()/g)) this.calledNames.add(name);
    for (const { start, end } of line.comments)
      if (ALLOW.test(code.text.slice(start, end))) output.allow(code.slice(start, end), extentOf(whole));
  }
}
