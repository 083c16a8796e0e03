import { DIALECT_TITLES, type ForeignParser, type TableLevelName } from '../../model/dialect-name';
import { UNFOLLOWED } from '../../model/lineage';
import type { Span } from '../../model/span';
import type { ObjectName, ParseError, Relation, Script, Statement, StatementBody } from '../ast';
import { allOf, unfollowedRows, writeBody, type Writing } from './bodies';
import { type Outline, outline, type Piece } from './outline';
import { splitStatements } from './split';
import { addReads, type Reads } from './tables-read';
import { type Token, tokenize } from './tokens';

/** node-sql-parser is slow, and its Flink grammar takes several times as long for each level of nesting. */
const MAX_TOKENS = 10_000;
const MAX_DEPTH = 32;
const MAX_FLINK_DEPTH = 7;

/** Parses a text for the tables that each statement reads and writes, and never throws. */
export function parseTables(
  sql: string,
  name: TableLevelName,
  blocks: readonly Span[],
  parser: ForeignParser | undefined,
): Script {
  const comments: Span[] = [];
  const errors: ParseError[] = [];
  const statements = blocks
    .flatMap((block) => splitStatements(tokenize(sql, block, name, comments), name))
    .map((tokens) => new TableStatement(sql, name, parser, tokens, errors).read());
  return { statements, errors, comments };
}

class TableStatement {
  private readonly span: Span;
  private readonly verb: Span;
  private readonly title: string;
  private readonly reads: Reads = { tables: [], ctes: new Set(), aliases: new Map() };
  private tables: readonly ObjectName[] = [];
  private broken = false;

  constructor(
    private readonly sql: string,
    private readonly name: TableLevelName,
    private readonly parser: ForeignParser | undefined,
    private readonly tokens: readonly Token[],
    private readonly errors: ParseError[],
  ) {
    const { start = 0, end = 0 } = tokens[0] ?? {};
    this.verb = { start, end };
    this.span = { start, end: tokens.at(-1)?.end ?? end };
    this.title = DIALECT_TITLES[name];
  }

  read(): Statement {
    const body = this.body() ?? { kind: 'ignored' };
    const { tables, broken } = this;
    return { ...this.span, body, ctes: [], tables, functions: [UNFOLLOWED], broken };
  }

  private body(): StatementBody | undefined {
    const count = (wanted: string): number => this.tokens.filter(({ tag }) => tag === wanted).length;
    const found: Outline = count('(') === count(')') ? outline(this.tokens) : { kind: 'unknown' };
    switch (found.kind) {
      case 'unknown':
        this.failAt(undefined);
        return undefined;
      case 'ignored':
        return undefined;
      case 'unfollowed':
        return this.unfollowed();
      case 'drop':
        return { kind: 'drop', tables: found.names.filter(isName).map(nameOf) };
      case 'use':
        return this.use(found.names);
      case 'query':
        return this.addReads(found.pieces) ? { kind: 'query', query: allOf(this.rows()) } : undefined;
      default:
        return this.addReads(found.pieces) ? this.write(found) : undefined;
    }
  }

  private use([first, second]: readonly Token[]): StatementBody | undefined {
    const name = second ?? first;
    if (!name || !isName(name) || (second && first?.tag !== 'CATALOG')) return undefined;
    return { kind: 'use', level: second || this.name === 'transactsql' ? 'catalog' : 'schema', name: nameOf(name) };
  }

  private write(writing: Writing): StatementBody | undefined {
    const { target, kind } = writing;
    if (!target || !isName(target)) {
      this.failAt(target);
      return undefined;
    }
    if (isVariable(target)) return { kind: 'query', query: allOf(this.rows()) };
    if (kind !== 'update' && kind !== 'delete' && kind !== 'merge')
      return writeBody(writing, nameOf(target), this.rows());

    const { aliases, ctes } = this.reads;
    const key = target.parts.map((part) => part.key).join('.');
    const table = kind !== 'merge' && aliases.has(key) ? aliases.get(key) : ctes.has(key) ? undefined : target;
    if (!table) return this.unfollowed();
    if (isVariable(table)) return { kind: 'query', query: allOf(this.rows([target])) };
    return writeBody(writing, nameOf(table), this.rows([target, table]));
  }

  private rows(except: readonly Token[] = []): Relation {
    const read = [...new Set(this.reads.tables)].filter((token) => !except.includes(token) && !isVariable(token));
    this.tables = read.sort((a, b) => a.start - b.start).map(nameOf);
    return unfollowedRows(`this ${this.title} statement`, this.tables, this.verb);
  }

  private unfollowed(): StatementBody {
    return {
      kind: 'unfollowed',
      message: `This kind of ${this.title} statement is not followed, so what it reads and writes is unknown.`,
    };
  }

  private addReads(pieces: readonly Piece[]): boolean {
    const tokens = pieces.flat();
    const maxDepth = this.name === 'flink' ? MAX_FLINK_DEPTH : MAX_DEPTH;
    if (tokens.length > MAX_TOKENS || tokens.some((token) => typeof token !== 'string' && token.depth > maxDepth)) {
      const limit = `${MAX_TOKENS} tokens or ${maxDepth} levels of nesting`;
      this.fail('limit', this.verb, `This ${this.title} statement is over the limit of ${limit}, so it was not read.`);
      return false;
    }
    return pieces.every((piece) => {
      const failure = this.parser
        ? addReads(piece, this.sql, this.name, this.parser, this.reads)
        : { failedAt: undefined };
      if (failure) this.failAt(failure.failedAt);
      return !failure;
    });
  }

  private failAt(token: Span | undefined): void {
    this.fail(
      'syntax',
      token ?? this.verb,
      `This statement could not be parsed as ${this.title}, so its tables are not known.`,
    );
  }

  private fail(kind: ParseError['kind'], { start, end }: Span, message: string): void {
    this.broken = true;
    this.errors.push({ kind, message, start, end, statement: this.span });
  }
}

function isName({ parts }: Token): boolean {
  return parts.length > 0;
}

/** A table variable of Transact-SQL, which is stored nowhere. */
function isVariable({ tag }: Token): boolean {
  return tag.startsWith('@');
}

function nameOf({ parts, start, end }: Token): ObjectName {
  return { parts, start, end };
}
