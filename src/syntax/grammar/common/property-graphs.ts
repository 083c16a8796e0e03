// CREATE, ALTER and DROP PROPERTY GRAPH. One grammar takes what PostgreSQL, Oracle and BigQuery write.
import type {
  ElementDefinition,
  EndDefinition,
  GraphAction,
  GraphStatement,
  Identifier,
  LabelDefinition,
  ObjectName,
  SelectItem,
} from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { expression } from '../expressions';
import { passOver, step } from '../ignored';
import { append, commaList, listOf, parenthesizedList } from '../lists';
import { anyWord, identifier, identifierList, objectName, sourceName } from '../names';
import { ifExists, ifNotExists } from '../storage';

const VERBS = new Set(words('CREATE ALTER DROP'));
const MODIFIERS = new Set(words('OR REPLACE TEMP TEMPORARY'));
const VERTEX = new Set(words('VERTEX NODE'));
const EDGE = new Set(words('EDGE RELATIONSHIP'));

/** Gives nothing, and consumes nothing, at any other statement. */
export function graphRule(p: Parser): ((p: Parser) => GraphStatement | undefined) | undefined {
  if (!p.atAny(VERBS)) return undefined;
  let ahead = 1;
  while (MODIFIERS.has(p.peek(ahead).tag)) ahead++;
  return p.peek(ahead).tag === 'PROPERTY' ? graphStatement : undefined;
}

function graphStatement(p: Parser): GraphStatement | undefined {
  const verb = p.token.tag;
  do p.advance();
  while (p.atAny(MODIFIERS));
  if (!p.expectAll('PROPERTY', 'GRAPH')) return undefined;
  (verb === 'CREATE' ? ifNotExists : ifExists)(p);
  if (verb === 'DROP') {
    const names = commaList(p, graphName);
    p.acceptAny('CASCADE', 'RESTRICT');
    return { kind: 'drop-property-graph', names };
  }
  const name = graphName(p);
  if (name === undefined) return undefined;
  if (verb === 'ALTER') return { kind: 'alter-property-graph', name, action: graphAction(p) };
  options(p);
  const elements = elementTables(p);
  options(p);
  return { kind: 'create-property-graph', name, elements };
}

export function graphName(p: Parser): ObjectName | undefined {
  const name = objectName(p);
  if (name !== undefined) p.notes.graphs = [...p.notes.graphs, name];
  return name;
}

function options(p: Parser): void {
  if (p.atPair('OPTIONS', '(') && p.accept('OPTIONS')) step(p);
}

function acceptElementKind(p: Parser): boolean {
  return p.acceptAny(...VERTEX, ...EDGE);
}

function elementTables(p: Parser): ElementDefinition[] {
  const elements: ElementDefinition[] = [];
  for (let isEdge = p.atAny(EDGE); acceptElementKind(p); isEdge = p.atAny(EDGE)) {
    if (p.expect('TABLES'))
      append(
        elements,
        listWithLastComma(p, () => element(p, isEdge)),
      );
    if (p.notes.firstWord === 'ALTER') p.accept('ADD');
  }
  return elements;
}

/** BigQuery allows a comma before the closing parenthesis. */
function listWithLastComma<Item>(p: Parser, item: () => Item | undefined): readonly Item[] {
  const isAllowed = p.dialect.name === 'bigquery';
  return parenthesizedList(p, () => (isAllowed && p.at(')') && p.peek(-1).tag === ',' ? undefined : item()));
}

function element(p: Parser, isEdge: boolean): ElementDefinition | undefined {
  const { start } = p;
  const table = sourceName(p);
  const alias = p.accept('AS') ? identifier(p) : table?.parts.at(-1);
  if (table === undefined || alias === undefined) return undefined;
  const key = p.accept('KEY') ? identifierList(p) : NONE;
  const source = isEdge && p.expect('SOURCE') ? end(p) : undefined;
  const destination = source && p.expect('DESTINATION') ? end(p) : undefined;
  if (isEdge && !destination) return undefined;
  const labels: LabelDefinition[] = [];
  options(p);
  while (p.at('LABEL') || p.at('DEFAULT')) {
    const name = p.accept('DEFAULT') ? p.expect('LABEL') && alias : p.accept('LABEL') && identifier(p);
    if (name) labels.push(label(p, name));
  }
  if (labels.length === 0) labels.push(label(p, alias));
  return { table, alias, key, ends: source && destination && [source, destination], labels, start, end: p.previousEnd };
}

function end(p: Parser): EndDefinition | undefined {
  const hasKey = p.atPair('KEY', '(') && p.accept('KEY');
  const columns = hasKey ? identifierList(p) : NONE;
  const vertex = !hasKey || p.expect('REFERENCES') ? identifier(p) : undefined;
  return vertex && { vertex, columns, references: p.at('(') ? identifierList(p) : NONE };
}

function label(p: Parser, name: Identifier): LabelDefinition {
  options(p);
  if (p.acceptAll('NO', 'PROPERTIES')) return { name, properties: NONE, allExcept: undefined };
  if (!p.accept('PROPERTIES')) return { name, properties: NONE, allExcept: NONE };
  if (p.at('(')) return { name, properties: listWithLastComma(p, () => property(p)), allExcept: undefined };
  p.accept('ARE');
  p.expectAll('ALL', 'COLUMNS');
  return { name, properties: NONE, allExcept: p.accept('EXCEPT') ? identifierList(p) : NONE };
}

function property(p: Parser): SelectItem | undefined {
  const { start } = p;
  const value = expression(p);
  const aliases = p.accept('AS') ? listOf(anyWord(p)) : NONE;
  const item = { expression: value, aliases, start, end: p.previousEnd };
  options(p);
  return value.kind === 'missing' ? undefined : item;
}

function graphAction(p: Parser): GraphAction | undefined {
  if (p.acceptAll('RENAME', 'TO')) {
    const to = identifier(p);
    return to && { kind: 'rename', to };
  }
  if (p.acceptAny('OWNER', 'SET', 'COMPILE')) {
    passOver(p);
    return undefined;
  }
  const verb = p.token.tag;
  if (!p.expectAny('ADD', 'ALTER', 'DROP')) return undefined;
  if (verb === 'ADD' && (p.atAny(VERTEX) || p.atAny(EDGE))) return { kind: 'add', elements: elementTables(p) };
  if (!acceptElementKind(p)) p.fail('VERTEX or EDGE');
  if (p.hasFailed() || !p.expect(verb === 'DROP' ? 'TABLES' : 'TABLE')) return undefined;
  const action = verb === 'DROP' ? ({ kind: 'drop', aliases: identifierList(p) } as const) : labelAction(p);
  p.acceptAny('CASCADE', 'RESTRICT');
  return action;
}

function labelAction(p: Parser): GraphAction | undefined {
  const element = identifier(p);
  if (element === undefined) return undefined;
  const labels: LabelDefinition[] = [];
  while (p.acceptAll('ADD', 'LABEL')) {
    const name = identifier(p);
    if (name) labels.push(label(p, name));
  }
  if (labels.length > 0) return { kind: 'add-labels', element, labels };

  const drops = p.at('DROP');
  const name = p.expectAny('ADD', 'ALTER', 'DROP') && p.expect('LABEL') ? identifier(p) : undefined;
  if (name === undefined) return undefined;
  if (drops) return { kind: 'drop-label', element, label: name };
  if (p.atPair('ADD', 'PROPERTIES') && p.accept('ADD'))
    return { kind: 'add-labels', element, labels: [label(p, name)] };
  if (!p.expectAll('DROP', 'PROPERTIES')) return undefined;
  return { kind: 'drop-properties', element, label: name, properties: identifierList(p) };
}
