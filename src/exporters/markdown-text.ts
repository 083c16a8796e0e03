import { shorten } from '../model/text';

const LONGEST_TEXT = 200;

/** Users' text stays text: nothing in it can become a link, a mention, a tag, a formula or a new line. */
export function escaped(text: string, limit = LONGEST_TEXT): string {
  return (
    oneLine(text, limit)
      .replace(/[\\`*[\]<>|~&$]|(?<![\p{L}\d])_|_(?![\p{L}\d])|^[-+=#]|(?<=^\d+)[.)]/gu, '\\$&')
      // A forge finds mentions, references and addresses after it has undone the escapes, so a word joiner splits them.
      .replace(/[@#](?=\S)|:(?=\/\/|\w+:)|\bwww(?=\.)/gi, '$&&#8288;')
  );
}

/** A code span. Not for a table's cell, where `|` would end it. */
export function code(text: string): string {
  return codeSpan(oneLine(text, LONGEST_TEXT));
}

export function codeSpan(line: string): string {
  const fence = fenceFor(line, 1);
  return fence.length > 1 ? `${fence} ${line} ${fence}` : fence + line + fence;
}

/** More backticks than the text has in a row. */
export function fenceFor(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), least));
}

export function oneLine(text: string, limit: number): string {
  return shorten(text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').trim(), limit);
}
