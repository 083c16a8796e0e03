/** Safe between tags and in a quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

interface Page {
  readonly title: string;
  /** The directives of its Content Security Policy. What they do not allow is refused. */
  readonly allows: readonly string[];
  /** This and `body` are markup. */
  readonly head: readonly string[];
  readonly body: readonly string[];
}

export function htmlPage({ title, allows, head, body }: Page): string {
  const policy = ["default-src 'none'", ...allows, "base-uri 'none'", "form-action 'none'"].join('; ');
  return [
    '<!DOCTYPE html>',
    '<html lang="en">',
    '<head>',
    '<meta charset="utf-8">',
    `<meta http-equiv="Content-Security-Policy" content="${policy.replace(/[&"]/g, escapeHtml)}">`,
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>${escapeHtml(title)}</title>`,
    ...head,
    '</head>',
    '<body>',
    ...body,
    '</body>',
    '</html>',
  ].join('\n');
}
