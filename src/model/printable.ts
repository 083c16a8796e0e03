/** Control characters, and those that reorder text or end a line, can make a terminal show something else. */
const UNSAFE = /[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** The part of them that JSON.stringify leaves as it is. */
const UNSAFE_IN_JSON = /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069]/g;

/** Text from a workspace or the command line, on one line and safe to send to a terminal. */
export function printable(text: string): string {
  return text.replace(/[\t\n\r]+/g, ' ').replace(UNSAFE, escape);
}

/** For a field that can hold tabs and line breaks. */
export function printableLines(text: string): string {
  return text.replace(UNSAFE, (character) => ('\t\n\r'.includes(character) ? character : escape(character)));
}

export function printableJson(value: unknown, indent?: number): string {
  return JSON.stringify(value, undefined, indent).replace(UNSAFE_IN_JSON, escape);
}

function escape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
