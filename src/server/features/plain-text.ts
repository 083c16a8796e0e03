/** In order: an escaped character, a code span, a link's target, emphasis or a link's start. */
const MARKUP = /\\([!-/:-@[-`{-~])|(`+) ?(.+?) ?\2(?!`)|\]\([^)]*\)|[*_[]/g;

/** A hover for a client that cannot draw Markdown. It relies on the service escaping all of the user's text. */
export function plainText(markdown: string): string {
  return markdown.replace(MARKUP, (_match, escaped?: string, _ticks?: string, code?: string) => escaped ?? code ?? '');
}
