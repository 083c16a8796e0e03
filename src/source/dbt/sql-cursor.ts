const TOKEN = /--|\/\*|[\p{L}\p{N}_]+|\$\{[\w.]*\}|\S/gu;
const CLAUSES = new Set([
  'with',
  'select',
  'from',
  'join',
  'on',
  'where',
  'group',
  'having',
  'qualify',
  'order',
  'limit',
]);
const CLOSERS = new Map([
  ['--', /[\r\n]/g],
  ['/*', /\*\//g],
  ["'", /\\[^]|'/g],
  ['"', /\\[^]|"/g],
  ['`', /`/g],
]);

/** Follows SQL as it is written, just closely enough to say what could come next. */
export class SqlCursor {
  /** The last two tokens, in lower case. A string or quoted name counts as its quote. */
  last = '';
  beforeLast = '';
  /** The opening mark of the comment, string or quoted name that is still open. */
  inside: string | undefined;
  private readonly clauses = [''];

  /** The keyword of the clause at this depth of brackets, or ''. */
  get clause(): string {
    return this.clauses.at(-1) ?? '';
  }

  get inComment(): boolean {
    return this.inside === '--' || this.inside === '/*';
  }

  advance(text: string): void {
    for (let position = 0; ;) {
      const pattern = CLOSERS.get(this.inside ?? '') ?? TOKEN;
      pattern.lastIndex = position;
      const token = pattern.exec(text)?.[0].toLowerCase();
      if (token === undefined) return;
      position = pattern.lastIndex;
      if (this.inside === undefined) this.take(token);
      else if (!token.startsWith('\\')) this.inside = undefined;
    }
  }

  private take(token: string): void {
    if (CLOSERS.has(token)) this.inside = token;
    if (this.inComment) return;
    const isOperand = this.last === '.' || (token === 'from' && (this.last === 'distinct' || this.clause === ''));
    if (token === '(') this.clauses.push('');
    else if (token === ')' && this.clauses.length > 1) this.clauses.pop();
    else if (CLAUSES.has(token) && !isOperand) this.clauses[this.clauses.length - 1] = token;
    [this.beforeLast, this.last] = [this.last, token];
  }
}

/** The first token that is not in a comment, in lower case. */
export function firstToken(text: string): string {
  const rest = text.replace(/^(?:\s|--[^\r\n]*|\/\*[^]*?\*\/)+/, '');
  return /^(?:[\p{L}\p{N}_]+|\S)/u.exec(rest)?.[0].toLowerCase() ?? '';
}
