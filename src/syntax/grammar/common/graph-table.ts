// GRAPH_TABLE and its path patterns. Dialects cut an arrow into different tokens, so marks are told by their text.
import type { ElementPattern, Expression, GraphTableRelation, Identifier, LabelExpression } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { expression, expressionAfter, valueExpression } from '../expressions';
import { append, close, commaList, listOf, open, parenthesized, parenthesizedList } from '../lists';
import { anyWord, identifierList } from '../names';
import { selectItem } from '../select';
import { graphName } from './property-graphs';

const PATH_MODES = new Set(words('ANY ALL SHORTEST CHEAPEST WALK TRAIL SIMPLE ACYCLIC PATH PATHS'));

interface Pattern {
  readonly elements: ElementPattern[];
  readonly conditions: Expression[];
}

export function atGraphTable(p: Parser): boolean {
  return p.atPair('GRAPH_TABLE', '(');
}

export function graphTable(p: Parser): GraphTableRelation | undefined {
  const { start } = p;
  p.advance();
  const opening = open(p);
  const graph = graphName(p);
  if (p.acceptAll('AS', 'OF') && p.expectAny('SCN', 'TIMESTAMP')) valueExpression(p);
  const pattern: Pattern = { elements: [], conditions: [] };
  if (p.expect('MATCH')) {
    do path(p, pattern);
    while (p.accept(','));
  }
  condition(p, pattern);
  if (p.acceptAll('ONE', 'ROW', 'PER')) iterators(p, pattern);
  const items = p.accept('RETURN')
    ? commaList(p, selectItem)
    : p.expect('COLUMNS')
      ? parenthesizedList(p, selectItem)
      : NONE;
  close(p, opening);
  return graph && { kind: 'graph', graph, ...pattern, items, alias: undefined, start, end: p.previousEnd };
}

function condition(p: Parser, { conditions }: Pattern): void {
  append(conditions, listOf(expressionAfter(p, 'WHERE')));
}

/** Oracle's `VERTEX (v)` and `STEP (v1, e, v2)`, which go along the path. */
function iterators(p: Parser, { elements }: Pattern): void {
  if (!p.expectAny('MATCH', 'VERTEX', 'STEP') || !p.at('(')) return;
  identifierList(p).forEach((variable, index) => {
    const { start, end } = variable;
    elements.push({ is: index === 1 ? 'edge' : 'vertex', variable, label: undefined, start, end });
  });
  if (p.accept('IN')) identifierList(p);
}

function markAt(p: Parser): string {
  return p.text.slice(p.start, p.end);
}

function acceptMark(p: Parser, mark: string): boolean {
  if (markAt(p) !== mark) return false;
  p.advance();
  return true;
}

/** The whole of `<-`, `-` or `->`. */
function arrow(p: Parser): string {
  let marks = '';
  while (/^[-<>]+$/.test(markAt(p))) {
    marks += markAt(p);
    p.advance();
  }
  return marks;
}

function path(p: Parser, pattern: Pattern): void {
  if (isWord(p, 0) && p.peek(1).tag === '=') p.skip(2);
  while (p.atAny(PATH_MODES)) p.advance();
  const { elements } = pattern;
  const first = elements.length;
  let left: number | undefined;
  let awaitsRight: { readonly at: number; readonly left: number; readonly arrows: string } | undefined;
  for (;;) {
    const { start } = p;
    const at = elements.length;
    if (p.at('(') && !atNestedPath(p)) {
      parenthesized(p, () => elements.push({ is: 'vertex', ...filler(p, pattern), start, end: p.previousEnd }));
      if (awaitsRight) {
        const between = { left: awaitsRight.left, right: at, points: pointing(awaitsRight.arrows) };
        elements[awaitsRight.at] = { ...(elements[awaitsRight.at] as ElementPattern), between };
      }
      [left, awaitsRight] = [at, undefined];
    } else if (p.at('(')) {
      parenthesized(p, () => {
        path(p, pattern);
        condition(p, pattern);
      });
      quantifier(p);
      left = awaitsRight = undefined;
    } else {
      const arrows = edge(p, pattern);
      if (arrows === '') break;
      awaitsRight = quantifier(p) || left === undefined ? undefined : { at, left, arrows };
      left = undefined;
    }
  }
  if (elements.length === first) p.fail('a path, such as (a)-[e]->(b)');
}

function atNestedPath(p: Parser): boolean {
  return p.peek(1).tag === '(' || /^\(\s*[-<]/.test(p.text.slice(p.start, p.start + 80));
}

function pointing(arrows: string): 'left' | 'right' | 'either' {
  if (arrows.startsWith('<') === arrows.endsWith('>')) return 'either';
  return arrows.startsWith('<') ? 'left' : 'right';
}

/** Gives its arrows, which are empty where no edge comes next. */
function edge(p: Parser, pattern: Pattern): string {
  const { start } = p;
  let arrows = arrow(p);
  if (arrows === '') return arrows;
  const isFull = p.accept('[');
  const inside = isFull ? filler(p, pattern) : { variable: undefined, label: undefined };
  if (isFull && p.expect(']')) {
    const closing = arrow(p);
    if (closing === '') p.fail('"-" or "->"');
    arrows += closing;
  }
  pattern.elements.push({ is: 'edge', ...inside, start, end: p.previousEnd });
  return arrows;
}

function quantifier(p: Parser): boolean {
  if (!acceptMark(p, '{')) return p.acceptAny('*', '+', '?');
  while (/^[\d,]+$/.test(markAt(p))) p.advance();
  if (!acceptMark(p, '}')) p.fail('"}"');
  return true;
}

function filler(p: Parser, pattern: Pattern): Pick<ElementPattern, 'variable' | 'label'> {
  const variable = isWord(p, 0) && !p.at('IS') && !p.at('WHERE') ? anyWord(p) : undefined;
  const label = p.acceptAny('IS', ':') ? labelExpression(p, 'or') : undefined;
  // With no variable, the properties in braces still need a name to be looked up under.
  const owner = variable ?? (p.at('{') ? { text: '', key: `#${p.start}`, start: p.start, end: p.start } : undefined);
  if (owner && p.accept('{')) {
    for (const pair of commaList(p, () => propertyFilter(p, owner))) append(pattern.conditions, pair);
    p.expect('}');
  }
  condition(p, pattern);
  return { variable: owner, label };
}

/** BigQuery's `{id: 7}`. */
function propertyFilter(p: Parser, owner: Identifier): Expression[] | undefined {
  const name = anyWord(p);
  if (name === undefined || !p.expect(':')) return undefined;
  return [{ kind: 'name', parts: [owner, name], start: name.start, end: name.end }, expression(p)];
}

function labelExpression(p: Parser, kind: 'or' | 'and'): LabelExpression {
  const operands: LabelExpression[] = [];
  do operands.push(kind === 'or' ? labelExpression(p, 'and') : labelOperand(p));
  while (acceptMark(p, kind === 'or' ? '|' : '&'));
  return operands.length === 1 ? (operands[0] as LabelExpression) : { kind, operands };
}

function labelOperand(p: Parser): LabelExpression {
  const isNegated = acceptMark(p, '!');
  const inner = p.at('(') ? parenthesized(p, () => labelExpression(p, 'or')) : undefined;
  const name = inner || acceptMark(p, '%') ? undefined : anyWord(p);
  const operand: LabelExpression = inner ?? (name ? { kind: 'label', name } : { kind: 'any' });
  return isNegated ? { kind: 'not', operands: [operand] } : operand;
}
