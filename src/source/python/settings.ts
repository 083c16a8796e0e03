// Widgets, Spark's configuration and environment variables.
import type { MappedText } from '../mapped-text';
import { sqlAt } from '../sql-writer';
import type { Run } from './run';
import { quotedText, replaceIn, spell } from './spelling';
import { argument, type Call, isNone, knownText, NONE, unknown, type Value } from './values';

const WIDGET_MAKERS = new Set(['text', 'dropdown', 'combobox', 'multiselect']);
const VALUE = /'((?:\\.|[^'\\])*)'|(?<![\w.`])(\d+(?:\.\d+)?)(?=\s+AS\s)/gi;
const BEFORE_NAME_OR_PATH = /(?:\b(?:IDENTIFIER|\w+_files|table_changes)\s*\(|\b(?:FROM|LOCATION)|=>|\|\|)\s*$/i;

/** `fallback` holds unless the surroundings give a value. */
export function readSetting(name: string, fallback: Value | undefined, at: MappedText, run: Run): Value {
  const given = run.valueOf(name);
  const text = given === undefined ? (fallback?.kind === 'text' ? fallback.text : undefined) : at.replacedBy(given);
  // An empty default asks for a value.
  if (!text || (text.text === '' && given === undefined)) return unknown(name, 'setting');
  run.settingNames.set(text.text, name);
  return { kind: 'text', text, settable: true };
}

/** A setting that is a whole value in the SQL is a parameter, not a hard-coded literal, so it is spelled as one. */
export function withSettingsAsParameters(sql: MappedText, run: Run): MappedText {
  return replaceIn(sql, VALUE, (found, { index, 1: string, 2: number }) => {
    const name = run.settingNames.get(string ?? number ?? '');
    const start = index + (string === undefined ? 0 : 1);
    if (name === undefined || sql.isCopied({ start, end: start + 1 })) return found;
    if (BEFORE_NAME_OR_PATH.test(sql.text.slice(Math.max(0, index - 60), index))) return found;
    const placeholder = spell(unknown(name, 'setting'), found, run).text;
    return found.replacedBy(string === undefined ? placeholder : `'${placeholder}'`);
  });
}

export function callSettings(owner: string, call: Call, run: Run): Value | undefined {
  const key = argument(call, 0, 'name', 'key');
  const name = knownText(key);
  const second = argument(call, 1, 'defaultValue', 'default', 'value');
  if (name === undefined || key?.kind !== 'text') return undefined;
  const { at } = call;
  const sql = sqlAt(at);
  const isWidgets = /(?:^|\.)widgets$/.test(owner);
  const isConf = /(?:spark\w*|session)\.conf$/i.test(owner);

  if (isWidgets && WIDGET_MAKERS.has(call.name)) {
    // A widget that exists keeps its value, and an empty default is there to be filled in.
    if (!second || knownText(second) === '' || run.settings.get(`widget:${name}`) || run.included.has(`widget:${name}`))
      return NONE;
    run.journal.set(run.settings, `widget:${name}`, second);
    if (knownText(second) && /^[A-Za-z_]\w*$/.test(name))
      run.output.statement(sql`CREATE WIDGET TEXT ${key.text} DEFAULT ${quotedText(second, at, run)}`, at);
    return NONE;
  }
  if (isConf && call.name === 'set' && second && !isNone(second)) {
    run.journal.set(run.settings, `conf:${name}`, second);
    const value = spell(second, at, run);
    const matters = !name.startsWith('spark.') || /automerge/i.test(name);
    if (matters && /^[\w.]+$/.test(name) && /^[\w./:-]+$/.test(value.text))
      run.output.statement(sql`SET ${key.text} = ${value}`, at);
    return NONE;
  }

  const stored = (prefix: string): Value | undefined =>
    run.settings.get(prefix + name) ?? run.included.get(prefix + name)?.(at);
  if (call.name === 'getArgument' || (isWidgets && call.name === 'get'))
    return readSetting(name, stored('widget:') ?? second, at, run);
  if (isConf && call.name === 'get') return stored('conf:') ?? readSetting(name, second, at, run);
  if (/^os\.(?:getenv|environ\.get)$/.test(`${owner}.${call.name}`)) return readSetting(name, second, at, run);
  return undefined;
}
