export interface HookCommand {
  /** From the top of the work tree, where git runs a hook. */
  readonly root: string;
  readonly node: string;
  readonly script: string;
  readonly args: readonly string[];
}

export const EARLIER_HOOK = 'pre-commit-before-lineage-lens';

const SHELL_LINE = /^#! ?(?:\S*\/env +)?(?:\S*\/)?(?:ba|da|k|z)?sh(?: [^\r\n]*)?\n/;

export const EMPTY_HOOK = '#!/bin/sh\n';

export const CHAINING_HOOK = `#!/bin/sh
earlier="$(dirname "$0")/${EARLIER_HOOK}"
if [ -x "$earlier" ]; then exec "$earlier" "$@"; fi
`;

export function isShellScript(text: string): boolean {
  return SHELL_LINE.test(text);
}

/** A shell script with this root's check, which goes first because the rest may end in `exit` or `exec`. */
export function withCheck(text: string, command: HookCommand): string {
  const [opening, closing] = ['>>>', '<<<'].map(
    (mark) => `# ${mark} lineage-lens ${JSON.stringify(command.root)}\n`,
  ) as [string, string];
  const block = opening + checkLines(command) + closing;
  const start = text.indexOf(opening);
  const end = text.indexOf(closing, start);
  if (start >= 0 && end >= 0) return text.slice(0, start) + block + text.slice(end + closing.length);
  return text.replace(SHELL_LINE, (line) => line + block);
}

/** A graphical git client often has neither the command nor node on its PATH, so their locations are recorded. */
function checkLines({ root, node, script, args }: HookCommand): string {
  return `(
  # Another branch, or another repository that shares these hooks, may not have the folder.
  [ -d ${quoted(root)} ] || exit 0
  set -- ${args.map(quoted).join(' ')}
  node=${quoted(node)}
  script=${quoted(script)}
  [ -x "$node" ] || node=node
  if [ -f "$script" ]; then exec "$node" "$script" "$@"; fi
  if command -v lineage-lens >/dev/null; then exec lineage-lens "$@"; fi
  echo "error: lineage-lens is gone from $script. Install it and run install-hook again, or commit with --no-verify." >&2
  exit 2
) || exit $?
`;
}

export function quoted(word: string): string {
  return /^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
