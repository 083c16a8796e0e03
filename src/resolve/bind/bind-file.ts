import type { Gap } from '../../model/gap';
import type { SqlSource } from '../../model/location';
import type { Span } from '../../model/span';
import { type NamePart, type TableName, tableNamed } from '../../model/table-name';
import type {
  Block,
  CreateTable,
  ExecuteImmediate,
  ObjectName,
  Script,
  SetVariables,
  Statement,
  Use,
  VariableAssignment,
} from '../../syntax/ast';
import type { Dialect } from '../../syntax/dialects';
import { parse } from '../../syntax/parse';
import type { BoundStatement, Role } from './bound-statement';
import { bind, type Environment, lookUp, type Variable } from './environment';
import { fillPlaceholders, foldText } from './fold-text';
import { localKey, nameFunction, namePipelineView, nameTable, qualify, renamed, spell } from './naming';
import { needsOf } from './needs';

export interface FileDefaults {
  readonly dialect: Dialect;
  readonly catalog: NamePart | undefined;
  readonly schema: NamePart | undefined;
}

export interface BoundFile {
  /** In order, with blocks and constant EXECUTE IMMEDIATE strings opened up. */
  readonly statements: readonly BoundStatement[];
  readonly gaps: readonly Gap[];
}

/** Walks a file from top to bottom, as a session would run it, and settles what each object name means. */
export function bindFile(source: SqlSource, script: Script, defaults: FileDefaults): BoundFile {
  const inPipeline = script.statements.some(({ body }) => body.kind === 'create' && body.declarative);
  const binder = new Binder({
    ...defaults,
    inPipeline,
    temporaries: undefined,
    variables: undefined,
    placeholders: undefined,
  });
  binder.script(source, script);
  return { statements: binder.statements, gaps: binder.gaps };
}

/** A variable can hold SQL that executes itself. */
const MAX_EXECUTE_DEPTH = 4;

class Binder {
  readonly statements: BoundStatement[] = [];
  readonly gaps: Gap[] = [];
  private conditional = false;
  private executeDepth = 0;

  constructor(private environment: Environment) {}

  script(source: SqlSource, script: Script): void {
    for (const error of script.errors) this.gaps.push({ source, ...error });
    for (const statement of script.statements) this.statement(source, statement);
  }

  private statement(source: SqlSource, syntax: Statement): void {
    const { body } = syntax;
    if (body.kind === 'block') {
      this.block(source, body);
      return;
    }
    const environment =
      body.kind === 'create-function' ? this.withParameters(source, body.parameters) : this.environment;
    const roles = this.apply(source, syntax);
    const needs = needsOf(source, syntax, environment, roles);
    this.statements.push({ source, syntax, index: this.statements.length, environment, roles, needs });
    if (body.kind === 'execute') this.execute(source, syntax, body);
  }

  /** Applies a statement's effect on the session, and returns its effect on objects. */
  private apply(source: SqlSource, syntax: Statement): Role[] {
    const { body } = syntax;
    switch (body.kind) {
      case 'create':
        return role('define', this.declare(source, body));
      case 'create-function': {
        const parts = spell(body.name, this.environment);
        return role('define', parts && nameFunction(localKey(parts)));
      }
      case 'insert':
        return body.targets.flatMap((target) => role(target.evolves ? 'evolve' : 'write', this.name(target.table)));
      case 'merge':
        return role(body.evolves ? 'evolve' : 'write', this.name(body.target.table));
      case 'update':
      case 'delete':
        return role('write', this.name(body.target.table));
      case 'apply-changes':
        return role('write', this.name(body.table));
      case 'alter':
        return body.actions.flatMap((action) => {
          if (action.kind === 'rename-table') return role('define', this.name(action.to));
          return action.kind === 'read' ? [] : role('alter', this.name(body.table));
        });
      case 'drop':
        for (const name of body.tables) this.setTemporary(spell(name, this.environment), undefined);
        return [];
      case 'use':
        this.use(source, syntax, body);
        return [];
      case 'set-variables':
        return this.setVariables(source, body);
      case 'set-option': {
        const value = fillPlaceholders(body.value, this.environment);
        this.update({ placeholders: bind(this.environment.placeholders, body.key, value) });
        return [];
      }
      default:
        return [];
    }
  }

  private name(name: ObjectName): TableName | undefined {
    return nameTable(name, this.environment);
  }

  private update(changes: Partial<Environment>): void {
    this.environment = { ...this.environment, ...changes };
  }

  private declare(source: SqlSource, create: CreateTable): TableName | undefined {
    const parts = spell(create.name, this.environment);
    if (!parts) return undefined;
    if (create.lifetime === 'persistent') return qualify(parts, this.environment);
    // A pipeline's temporary tables are unpublished, but stored: only its views are looked through.
    if (create.declarative && create.object !== 'view') return qualify(parts, this.environment);
    if (create.lifetime === 'pipeline' || this.environment.inPipeline) {
      const view = namePipelineView(create.name, { ...this.environment, inPipeline: true });
      if (view) return view;
    }
    const spelled = create.lifetime === 'global' ? [{ text: 'global_temp', key: 'global_temp' }, ...parts] : parts;
    const name = this.local(source, 'temporary', spelled);
    this.setTemporary(spelled, name);
    return name;
  }

  /** Each declaration is a new object, so a view that is replaced by one built on itself is no cycle. */
  private local(source: SqlSource, kind: TableName['kind'], parts: readonly NamePart[]): TableName {
    return renamed(tableNamed(parts), kind, `${source.path}:${this.statements.length}:${localKey(parts)}`);
  }

  private setTemporary(parts: readonly NamePart[] | undefined, name: TableName | undefined): void {
    if (parts) this.update({ temporaries: bind(this.environment.temporaries, localKey(parts), name) });
  }

  private use(source: SqlSource, syntax: Statement, use: Use): void {
    const parts = spell(use.name, this.environment);
    if (!parts) {
      this.unresolved(
        source,
        use.name,
        syntax,
        `The ${use.level} is chosen at run time, so later names stay unqualified.`,
      );
      this.update(use.level === 'catalog' ? { catalog: undefined, schema: undefined } : { schema: undefined });
    } else if (use.level === 'catalog') {
      this.update({ catalog: parts[0], schema: undefined });
    } else {
      this.update({ catalog: parts.at(-2) ?? this.environment.catalog, schema: parts.at(-1) });
    }
  }

  private setVariables(source: SqlSource, { declares, assignments }: SetVariables): Role[] {
    return assignments.flatMap((assignment) => {
      const { names, shape, value } = assignment;
      const text = value && names.length === 1 ? foldText(value, this.environment) : undefined;
      return variablesOf(assignment).map((word): Role => {
        const earlier = declares ? undefined : lookUp(this.environment.variables, word.key);
        // An assignment that may not run adds to the variable's possible values; any other replaces them.
        const addsTo = this.conditional && earlier?.kind === 'value' ? earlier : undefined;
        const name = addsTo?.name ?? this.local(source, 'variable', [word]);
        this.setVariable(word.key, { name, kind: shape, text: addsTo && addsTo.text !== text ? undefined : text });
        return { kind: addsTo ? 'write' : 'define', table: name };
      });
    });
  }

  private setVariable(key: string, variable: Variable | undefined): void {
    this.update({ variables: bind(this.environment.variables, key, variable) });
  }

  private withParameters(source: SqlSource, parameters: readonly NamePart[]): Environment {
    let { variables } = this.environment;
    for (const word of parameters) {
      variables = bind(variables, word.key, {
        name: this.local(source, 'variable', [word]),
        kind: 'parameter',
        text: undefined,
      });
    }
    return { ...this.environment, variables };
  }

  private block(source: SqlSource, block: Block): void {
    const { environment: outside, conditional } = this;
    this.conditional ||= block.conditional && !block.procedure;
    this.environment = this.withParameters(source, block.parameters);
    for (const statement of block.statements) this.statement(source, statement);
    this.conditional = conditional;

    if (block.procedure) {
      this.environment = outside;
      return;
    }
    for (const { body } of block.statements) {
      if (body.kind !== 'set-variables' || !body.declares) continue;
      for (const { key } of body.assignments.flatMap(variablesOf))
        this.setVariable(key, lookUp(outside.variables, key));
    }
  }

  private execute(source: SqlSource, syntax: Statement, { text: expression, into }: ExecuteImmediate): void {
    const { dialect } = this.environment;
    const text = this.executeDepth < MAX_EXECUTE_DEPTH ? foldText(expression, this.environment) : undefined;
    const inside: Span = { start: expression.start + 1, end: expression.end - 1 };
    // Where the string is the SQL letter for letter, its statements keep their exact places.
    const inPlace = text === source.sql.slice(inside.start, inside.end);
    const script =
      text === undefined ? undefined : inPlace ? parse(source.sql, dialect, [inside]) : parse(text, dialect);

    if (text === undefined || !script || (script.errors.length > 0 && text.includes('${'))) {
      this.unresolved(
        source,
        expression,
        syntax,
        'This SQL is built at run time, so what it reads and writes is unknown.',
      );
    } else {
      this.executeDepth++;
      this.script(inPlace ? source : generatedSource(source, expression, text), script);
      this.executeDepth--;
    }
    for (const word of into) {
      this.setVariable(word.key, { name: this.local(source, 'variable', [word]), kind: 'value', text: undefined });
    }
  }

  private unresolved(source: SqlSource, { start, end }: Span, statement: Span, message: string): void {
    this.gaps.push({ kind: 'unresolved', source, start, end, statement, message });
  }
}

/** A FOR loop need not name its row. */
function variablesOf({ names }: VariableAssignment): readonly NamePart[] {
  return names.length > 0 ? names : [{ text: '', key: '' }];
}

function role(kind: Role['kind'], table: TableName | undefined): Role[] {
  return table ? [{ kind, table }] : [];
}

/** SQL that was put together from pieces: every part of it points at the expression that built it. */
function generatedSource(host: SqlSource, origin: Span, sql: string): SqlSource {
  return { path: host.path, sql, locate: () => host.locate(origin), offsetAt: () => undefined };
}
