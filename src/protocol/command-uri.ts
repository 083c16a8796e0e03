/** The target of a link that runs a command of the editor. */
export function commandUri(command: string, argument: unknown): string {
  // VS Code decodes the query twice, which would corrupt a URI or a name that holds a percent sign.
  const json = JSON.stringify([argument]).replaceAll('%', '\\u0025');
  return `command:${command}?${encodeURIComponent(json)}`;
}
