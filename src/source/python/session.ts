// What a Spark session is asked to do.
import type { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import { choiceOf, optionsOf } from './choices';
import { frameOf, readTable } from './frames';
import type { Node } from './node';
import { isUse, withoutPreamble } from './output';
import type { Run } from './run';
import { withSettingsAsParameters } from './settings';
import { quotedText, replaceIn, spell, trimmed, withRunTimeNames } from './spelling';
import { fillFields } from './strings';
import { argument, argumentsOf, type Call, derivedFrom, NONE, type Text, unknown, type Value } from './values';

export const SESSION = unknown('spark', 'global');

const SESSION_NAME = /(?:^|[._])(?:spark|spark_?session|sql_?(?:context|ctx)|hive_?context)(?:\(\))?$/i;
const QUERY = /^[(\s]*(?:SELECT|WITH|FROM|VALUES|TABLE)\b/i;
const WRITE = /\b(?:INSERT\s+(?:INTO|OVERWRITE)|MERGE\s+INTO|DELETE\s+FROM|UPDATE\s+\S+\s+(?:\w+\s+){0,2}SET)\b/i;
const COMMENT_OR_STRING = /'(?:\\.|[^'\\])*'|--[^\r\n]*|\/\*[^]*?\*\//g;

/** `holder` is the expression that gave the value. A variable called `spark` is one, whatever we make of its value. */
export function isSession(value: Value, holder: Node | undefined): boolean {
  if (value.kind === 'unknown') {
    if (value.path === 'pyspark') return false;
    if (SESSION_NAME.test(value.path.slice(-40))) return true;
  }
  const isOpaque = value.kind === 'unknown' || value.kind === 'constant';
  return isOpaque && holder !== undefined && SESSION_NAME.test(holder.text.slice(-40));
}

/** Takes the methods of `spark.catalog` too. */
export function callSession(call: Call, run: Run, discarded: boolean): Value | undefined {
  const { at } = call;
  const first = argument(call, 0, 'sqlQuery', 'tableName', 'dbName', 'catalogName');
  switch (call.name) {
    case 'sql':
      return runSql(first ?? NONE, call, run, discarded);
    case 'table':
      return readTable(first, at, false, run);
    case 'createDataFrame':
    case 'range':
      return run.reads.touch(frameOf(derivedFrom(argumentsOf(call), call.name)));
    case 'newSession':
      return SESSION;
    case 'setCurrentCatalog':
    case 'setCurrentDatabase': {
      const name = spell(first ?? NONE, at, run);
      const quoted = /^[\w.`${}]+$/.test(name.text) ? name : sqlAt(at)`\`${name}\``;
      run.reads.pinNames();
      run.output.statement(sqlAt(at)`USE ${call.name === 'setCurrentCatalog' ? 'CATALOG' : 'SCHEMA'} ${quoted}`, at);
      return NONE;
    }
    default:
      return undefined;
  }
}

export function runSql(query: Value, call: Call, run: Run, discarded: boolean): Value {
  const { at } = call;
  const outcomes = optionsOf(query, run.assumed)?.map(({ value, when }) => ({
    value: run.assuming(when, () => runSql(value, call, run, discarded)),
    when,
  }));
  if (outcomes) return choiceOf(outcomes, at.text);
  const sql = query.kind === 'text' ? sqlOf(query, call, run) : undefined;
  const code = withoutPreamble(sql?.text ?? '');
  if (!sql || /^[(\s]*\$\{/.test(code)) {
    const source = derivedFrom([query], '');
    const hints = source.kind === 'unknown' ? source.hints : [];
    run.output.gap(at, 'This SQL is built at run time, so what it reads and writes is not known.', 'unresolved', hints);
    return frameOf(NONE);
  }
  if (code === '') return NONE;

  const bare = code.replace(COMMENT_OR_STRING, ' ');
  if (discarded || !QUERY.test(code) || WRITE.test(bare) || /;\s*[^\s;]/.test(bare)) {
    if (isUse(code)) run.reads.pinNames();
    run.output.statement(sql, at, sql);
    return unknown(at.text);
  }
  const hasStar = /(?:SELECT|DISTINCT|ALL|[,.])\s*\*|^[(\s]*(?:TABLE|FROM)\b/i.test(bare);
  const relation = run.output.view(sql, at);
  return run.reads.open({ kind: 'query', relation, at }, /\bFROM\s+STREAM\b/i.test(bare), !hasStar);
}

/** Where the last statement of a script starts. */
export function lastStatementIn(sql: string): number {
  const bare = sql.replace(COMMENT_OR_STRING, (text) => (text.startsWith("'") ? '_' : ' ').repeat(text.length));
  return bare.trimEnd().replace(/;$/, '').lastIndexOf(';') + 1;
}

function sqlOf({ text, settable }: Text, call: Call, run: Run): MappedText {
  const sql = withRunTimeNames(withArguments(trimmed(text), call, run));
  return settable ? withSettingsAsParameters(sql, run) : sql;
}

/** Keyword arguments fill `{name}`. Of `args`, only those in `IDENTIFIER()` bear on lineage. */
function withArguments(sql: MappedText, call: Call, run: Run): MappedText {
  const args = argument(call, 1, 'args');
  const hasFields = [...call.named.keys()].some((name) => name !== 'args' && name !== 'sqlQuery');
  const filled = !hasFields
    ? sql
    : fillFields(sql, (name, _style, field) => {
        const value = call.named.get(name);
        if (value?.kind === 'frame') return run.reads.relation(value, field);
        return field.replacedBy((value?.kind === 'text' ? quotedText : spell)(value ?? unknown(name), field, run).text);
      });
  if (args?.kind !== 'dict') return filled;
  return replaceIn(filled, /\bIDENTIFIER\s*\([^()]*\)/gi, (identifier) =>
    replaceIn(identifier, /:(\w+)/g, (marker, [, name = '']) => {
      const value = args.entries.get(name)?.[1];
      return value ? marker.replacedBy(quotedText(value, marker, run).text) : marker;
    }),
  );
}
