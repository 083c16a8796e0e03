/** Quick picks and the status bar draw `$(name)` as an icon, unless a backslash stands before it. */
export function withoutIcons(text: string): string {
  return text.replace(/\$\([a-z0-9-]+(?:~[a-z]+)?\)/gi, '\\$&');
}

/** Notifications and an input box's prompt draw `[text](target)` as a link, even to a command. */
export function withoutLinks(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}
