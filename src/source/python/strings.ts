// String literals, and the methods that build SQL from them. What comes from a literal stays copied.
import type { MappedText } from '../mapped-text';
import type { Node } from './node';
import type { Run } from './run';
import { quotedText, replaceIn, separated, spell } from './spelling';
import {
  argumentsOf,
  type Call,
  itemsOf,
  knownText,
  listOf,
  type Text,
  textValue,
  unknown,
  type Value,
} from './values';

const ESCAPES: Readonly<Record<string, string>> = {
  ...{ n: '\n', r: '\r', t: '\t', a: '\x07', b: '\b', f: '\f', v: '\v' },
  ...{ '\\': '\\', "'": "'", '"': '"', '\n': '', '\r': '', '\r\n': '' },
};
const ESCAPE =
  /\\(\r\n|x[\da-fA-F]{2}|u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|[0-7]{1,3}|[\\'"nrtabfv\r\n])/g;

export function literalValue(node: Node, evaluate: (node: Node) => Value, run: Run): Text {
  const [opening = '', prefix = '', quote = ''] = /^(\w*)('''|"""|'|")/.exec(node.text) ?? [];
  const piece = (start: number, end: number): MappedText => {
    const raw = node.code.slice(start, Math.max(start, end));
    const text = node.type === 'FormatString' ? replaceIn(raw, /\{\{|\}\}/g, (pair) => pair.slice(0, 1)) : raw;
    if (/r/i.test(prefix)) return text;
    return replaceIn(text, ESCAPE, (escape, [, code = '']) => escape.replacedBy(unescaped(code)));
  };

  const parts: MappedText[] = [];
  const values: Value[] = [];
  let offset = node.start + opening.length;
  for (const field of node.children) {
    const [, expression] = field.children;
    if (field.type !== 'FormatReplacement' || !expression) continue;
    const value = evaluate(expression);
    const style = field.code.text.slice(expression.end, field.end - 1).trim();
    parts.push(piece(offset, field.start), formatted(value, style, field.place, run));
    values.push(value);
    offset = field.end;
  }
  const last = piece(offset, node.end - quote.length);
  return textValue(parts.length === 0 ? last : run.join([...parts, last]), ...values);
}

function unescaped(code: string): string {
  return ESCAPES[code] ?? String.fromCodePoint(/^\d/.test(code) ? parseInt(code, 8) : parseInt(code.slice(1), 16));
}

/** `style` is the conversion and format, such as `!r` or `:02d`. */
function formatted(value: Value, style: string, field: MappedText, run: Run): MappedText {
  if (style === '!r' && value.kind !== 'constant') return field.replacedBy(quotedText(value, field, run).text);
  const isPlain = /^(?:![sr]|:[sd])?$/.test(style);
  return field.replacedBy(spell(isPlain ? value : unknown(field.text), field, run).text);
}

/** Fills the `{…}` of a template. */
export function fillFields(
  template: MappedText,
  fill: (name: string, style: string, field: MappedText) => MappedText,
): MappedText {
  let position = 0;
  return replaceIn(template, /\{\{|\}\}|(\$?)\{([^{}!:]*)([^{}]*)\}/g, (field, [, dollar, name, style = '']) => {
    if (name === undefined) return field.slice(0, 1);
    return dollar ? field : fill(name === '' ? String(position++) : name, style, field);
  });
}

function format(template: Text, call: Call, run: Run): Text {
  const text = fillFields(template.text, (name, style, field) => {
    const value = /^\d+$/.test(name) ? call.positional[Number(name)] : call.named.get(name);
    return run.spendOn(formatted(value ?? unknown(name), style, field, run));
  });
  return textValue(text, template, ...argumentsOf(call));
}

/** `template % values`. */
export function percentFormat(template: Text, values: Value, run: Run): Text {
  const items = values.kind === 'list' ? values.items : [values];
  const used: Value[] = [];
  const text = replaceIn(
    template.text,
    /%%|%(?:\((\w+)\))?([-+ #\d.]{0,9})([sdrif])/g,
    (field, [, name, flags, type]) => {
      if (type === undefined) return field.slice(0, 1);
      const named = values.kind === 'dict' ? values.entries.get(name ?? '')?.[1] : undefined;
      const value = (name === undefined ? items[used.length] : named) ?? unknown(name ?? `value_${used.length}`);
      used.push(value);
      return run.spendOn(formatted(value, flags || type === 'f' ? ':?' : type === 'r' ? '!r' : '', field, run));
    },
  );
  return textValue(text, template, ...used);
}

export function dedent(value: Text): Text {
  const indents = value.text.text.match(/^[ \t]*(?=\S)/gm) ?? [];
  const margin = indents.reduce((least, { length }) => Math.min(least, length), value.text.text.length);
  if (margin === 0) return value;
  const text = replaceIn(value.text, new RegExp(`^[ \\t]{1,${margin}}`, 'gm'), (indent) => indent.slice(0, 0));
  return textValue(text, value);
}

/** Undefined if the result is not known. */
export function callTextMethod(receiver: Text, call: Call, run: Run): Value | undefined {
  const { text } = receiver;
  const [first, second] = call.positional;
  const given = knownText(first);
  const whole = knownText(receiver);
  const result = (mapped: MappedText): Text => textValue(mapped, receiver, ...call.positional);
  run.spendOn(text);
  switch (call.name) {
    case 'format':
      return format(receiver, call, run);
    case 'strip':
    case 'lstrip':
    case 'rstrip':
      return first && given === undefined ? undefined : result(stripped(text, call.name, given ?? ' \t\r\n'));
    case 'lower':
    case 'upper':
      return result(
        replaceIn(text, /\$\{[^{}]*\}|\p{L}+/gu, (word) => {
          const changed = call.name === 'lower' ? word.text.toLowerCase() : word.text.toUpperCase();
          return word.text.startsWith('$') || changed === word.text ? word : word.replacedBy(changed);
        }),
      );
    case 'join': {
      const items = itemsOf(first);
      const parts = items?.map((item) => spell(item, call.at, run));
      return items && parts && textValue(run.join(separated(parts, text)), receiver, ...items);
    }
    case 'replace': {
      const sought = first?.kind === 'text' ? first.text.text : '';
      // The unknown parts of a name may hold what is sought. Those of a whole statement hardly matter.
      if (!sought || !second || call.positional.length > 2 || (whole === undefined && !/\s/.test(text.text)))
        return undefined;
      const pattern = new RegExp(`(${sought.replace(/[^\w\s]/g, '\\$&')})|\\$\\{[^{}]*\\}`, 'g');
      const replacement = spell(second, call.at, run).text;
      return result(
        replaceIn(text, pattern, (found, [, hit]) => (hit ? run.spendOn(found.replacedBy(replacement)) : found)),
      );
    }
    case 'split': {
      if (!given || second || call.named.size > 0 || (whole === undefined && given !== ';')) return undefined;
      let offset = 0;
      const pieces = text.text.split(given).map(({ length }) => {
        const start = offset;
        offset += length + given.length;
        return result(text.slice(start, start + length));
      });
      return listOf(pieces);
    }
    case 'startswith':
    case 'endswith':
      if (whole === undefined || given === undefined || receiver.settable) return undefined;
      return { kind: 'constant', value: call.name === 'startswith' ? whole.startsWith(given) : whole.endsWith(given) };
    default:
      return undefined;
  }
}

function stripped(text: MappedText, method: string, characters: string): MappedText {
  let start = 0;
  let end = text.text.length;
  while (method !== 'rstrip' && start < end && characters.includes(text.text.charAt(start))) start++;
  while (method !== 'lstrip' && start < end && characters.includes(text.text.charAt(end - 1))) end--;
  return text.slice(start, end);
}
