/** Quick picks and the status bar draw `$(name)` as an icon, unless a backslash stands before it. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z0-9-]+(?:~[a-z]+)?\)/gi, '\\$&');
}
