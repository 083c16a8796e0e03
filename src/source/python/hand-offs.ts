// What code that we do not follow is given: SQL, the names of tables, and lists that it may change.
import type { MappedText } from '../mapped-text';
import { withoutPreamble } from './output';
import type { Run } from './run';
import { isSession } from './session';
import { argumentsOf, type Call, contentsOf, type Value } from './values';

const NAME = String.raw`[\w.\x60$@#{}]+`;
/** How a statement that touches a table starts. Prose such as "select a file from the list" goes on differently. */
export const SQL_START = [
  String.raw`select\s[^]{1,5000}?\sfrom\s+(?:\(|${NAME}\s*(?:$|[;,"']|(?:as\s+)?(?:\w+\s+)?(?:where|join|left|inner|group|order|limit|union)\b)|\w*[.\x60$][\w\x60{])`,
  String.raw`with\s+\w+\s+as\s*\(`,
  String.raw`create\s+(?:or\s+re\w+\s+)?(?:\w+\s+)?(?:table|view)\s+(?:if\s+not\s+exists\s+)?${NAME}\s*(?:\(|(?:as|using|like)\b)`,
  String.raw`(?:insert\s+(?:into|overwrite)|merge\s+into|delete\s+from|(?:alter|truncate)\s+table)\s+${NAME}`,
  String.raw`update\s+${NAME}\s+(?:\w+\s+){0,2}set\s`,
].join('|');
const SQL = new RegExp(String.raw`^[(\s]*(?:${SQL_START})`, 'i');

const TABLE = /^(?:[A-Za-z_]\w*|\$\{[^{}]*\}\w*)(?:\.(?:\w|\$\{[^{}]*\})+)?\.[A-Za-z_]\w*$/;
const NOT_A_TABLE =
  /^(?:py)?spark\.|\.(?:csv|tsv|json|jsonl|parquet|avro|orc|xml|xlsx?|txt|md|html|pdf|png|jpe?g|ya?ml|toml|ini|cfg|conf|env|log|sql|py|ipynb|pkl|zip|gz|whl|jar|db|com|org|net|io)$/i;
const MOVES_DATA = /load|read|write|save|copy|ingest|merge|upsert|table/i;
/** Models and search indexes have dotted names too. */
const OTHER_OBJECTS = /model|index|agent|endpoint|deploy|permission/i;
const CHANGES = /^_*(?:add|append|extend|insert|update|remove|drop|fill|merge)/i;

/** These look at their arguments, and neither run nor change them. */
const ONLY_LOOKS =
  /^(?:print|pprint|display\w*|len|repr|format|dumps?|write|debug|info|warn(?:ing)?|error|exception|critical|log\w*|exit|append|add|join|sub|match|search|assert\w*|\w*[eE]xists|[A-Z]\w*(?:Error|Exception))$/;
const LIBRARY = /^(?:pyspark|F|dbutils|os|sys|re|json|logging|importlib|mlflow|plt|np|pytest|mock)\b/;

/** `discarded`: the call is a statement by itself, so it is made for what it does. */
export function handOff(receiver: Value, call: Call, discarded: boolean, run: Run): void {
  if (receiver.kind !== 'unknown' || LIBRARY.test(receiver.path)) return;
  const isBareAdd = call.name === 'add' && receiver.path === 'add';
  if (ONLY_LOOKS.test(call.name) && !isBareAdd) return;
  const values = argumentsOf(call);
  const texts = [...contentsOf(values)].flatMap((value): readonly MappedText[] =>
    value.kind === 'text' ? [value.text] : [],
  );

  const queries = texts.filter(({ text }) => SQL.test(withoutPreamble(text)));
  const tables = mayUseTables(call, discarded)
    ? texts.filter(({ text }) => TABLE.test(text) && !NOT_A_TABLE.test(text))
    : [];
  if (queries.length > 0) {
    run.output.gap(call.at, `This SQL is given to ${call.name}, which is not followed.`, 'unresolved', queries);
  } else if (tables.length > 0) {
    // It may use any of their columns.
    const reads = tables.map((table) => table.replacedBy(`SELECT * FROM ${table.text}`));
    run.output.gap(call.at, `A table's name is given to ${call.name}, which is not followed.`, 'unresolved', reads);
  }

  if (!discarded && !CHANGES.test(call.name)) return;
  for (const value of values) if (value.kind === 'list' || value.kind === 'dict') run.outdated.add(value);
}

function mayUseTables(call: Call, discarded: boolean): boolean {
  if (argumentsOf(call).some((value) => isSession(value, undefined))) return true;
  return (discarded || MOVES_DATA.test(call.name)) && !OTHER_OBJECTS.test(call.name);
}
