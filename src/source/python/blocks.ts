// Nests logical lines by their indentation.
import type { MappedText } from '../mapped-text';
import { type Line, logicalLines } from './lines';
import { type Node, parseStatement } from './node';

export interface Statement {
  /** The word that opens its block, `@` for a decorator, or empty for a simple statement. */
  readonly keyword: string;
  /** The line itself. Undefined if it did not parse, or has nothing to evaluate. */
  readonly node: Node | undefined;
  readonly broken: boolean;
  readonly place: MappedText;
  readonly body: Statement[];
  /** The `elif`, `else`, `except` and `finally` that follow it. */
  readonly clauses: Statement[];
  readonly decorators: Statement[];
  readonly code: MappedText;
  readonly line: Line;
}

const HEADER = /^(?:async\s+)?(if|elif|else|for|while|try|except|finally|with|def|class|match(?=\s)|case(?=\s))\b/;
const CLAUSES = new Set(['elif', 'else', 'except', 'finally']);
const UNEVALUATED = new Set(['else', 'try', 'except', 'finally', 'match', 'case']);
/** Python's own limit. */
const MAX_INDENTS = 100;

/** `visit` sees every statement, nested or not, in order. */
export function parseBlocks(code: MappedText, visit: (statement: Statement) => void): Statement[] {
  const top: Statement[] = [];
  const open: Statement[] = [];
  let decorators: Statement[] = [];
  for (const line of logicalLines(code.text)) {
    while ((open.at(-1)?.line.indent ?? -1) >= line.indent) open.pop();
    const siblings = open.at(-1)?.body ?? top;
    const statement = statementOf(code, line, decorators);
    visit(statement);
    if (statement.keyword === '@') {
      decorators.push(statement);
      continue;
    }
    decorators = [];
    const previous = siblings.at(-1);
    (CLAUSES.has(statement.keyword) && previous?.keyword ? previous.clauses : siblings).push(statement);
    if (statement.keyword === '') continue;

    const rest = code.text.slice((line.colon ?? line.end) + 1, line.end);
    if (/^\s*[^\s#]/.test(rest)) {
      const start = line.end - rest.trimStart().length;
      const inline = statementOf(code, { ...line, start, colon: undefined, comments: [] }, []);
      visit(inline);
      statement.body.push(inline);
    } else if (open.length < MAX_INDENTS) {
      open.push(statement);
    }
  }
  return top;
}

function statementOf(code: MappedText, line: Line, above: Statement[]): Statement {
  const whole = joined(code.text, line);
  const opener = HEADER.exec(whole)?.[1] ?? '';
  const isName = line.colon === undefined && (opener === 'match' || opener === 'case');
  const keyword = whole.startsWith('@') ? '@' : isName ? '' : opener;
  const end = keyword === '' || keyword === '@' ? line.end : (line.colon ?? line.end);
  const text = whole.slice(0, end - line.start);

  let node: Node | undefined;
  if (keyword === '') node = parseStatement(text, code, line.start);
  else if (keyword === '@') node = parseStatement(text.slice(1), code, line.start + 1)?.children[0];
  else if (!UNEVALUATED.has(keyword)) node = parseStatement(`${text.replace(/^elif/, 'if  ')}:0`, code, line.start);
  const broken = !node && !UNEVALUATED.has(keyword);
  const decorators = keyword === '@' ? [] : above;
  return { keyword, node, broken, place: code.slice(line.start, end), body: [], clauses: [], decorators, code, line };
}

/** The line with its continuations blanked, as the grammar does not take one that ends in CRLF. */
function joined(text: string, { start, end, joins }: Line): string {
  let result = '';
  let offset = start;
  for (const join of joins) {
    if (join < start) continue;
    const length = text.startsWith('\r\n', join + 1) ? 3 : 2;
    result += text.slice(offset, join) + ' '.repeat(length);
    offset = join + length;
  }
  return result + text.slice(offset, end);
}

/** The statement with its decorators, body and clauses. */
export function extentOf(statement: Statement): MappedText {
  let last = statement;
  for (let next: Statement | undefined = last; next; next = next.clauses.at(-1) ?? next.body.at(-1)) last = next;
  return statement.code.slice((statement.decorators[0] ?? statement).line.start, last.line.end);
}
