/** In order: an escaped character, a code fence's line, a code span, a link's target, emphasis or a link's start. */
const MARKUP = /\\([!-/:-@[-`{-~])|^ *`{3,}\w*$\n?|(`+) ?(.+?) ?\2(?!`)|\]\([^)]*\)|\*+|\[/gm;

/** A hover for a client that cannot draw Markdown. It relies on the service escaping all of the user's text. */
export function plainText(markdown: string): string {
  return markdown.replace(MARKUP, (_match, escaped?: string, _ticks?: string, code?: string) => escaped ?? code ?? '');
}
