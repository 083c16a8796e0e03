import type { Gap } from '../../model/gap';
import type { SqlSource } from '../../model/location';
import { encloses, type Span } from '../../model/span';
import type { TableName } from '../../model/table-name';
import type { Block, ExecuteImmediate, ObjectName, Script, Statement, StatementBody, Use } from '../../syntax/ast';
import { endScope, overwrite, setOutputs, setVariables, withParameters } from './assignments';
import type { BoundStatement, Role } from './bound-statement';
import { changedTables } from './changed-tables';
import { declare, define, drop, insideView, rename, synonym } from './declarations';
import { bind, type Environment, lookUp } from './environment';
import { openExecute, passesSources, withArguments } from './execute';
import { fillPlaceholders } from './fold-text';
import { graphRoles } from './graphs';
import { amongRoutines, enterLoop } from './loops';
import { withNamedVariables } from './named-variables';
import { candidateNames, localKey, nameCallersRights, nameFunction, nameTable, spell } from './naming';
import { needsOf } from './needs';
import { afterRun } from './run';
import { Session } from './session';
import { mergeTemporaries } from './temporaries';

/** How a file's session starts, and what other notebooks add to it on the way. */
export interface FileSetting extends Pick<Environment, 'dialect' | 'catalog' | 'schema' | 'inPipeline'> {
  /** The values that its placeholders are given from outside. */
  readonly values: ReadonlyMap<string, string>;
  /** The ranges whose statements may not run, such as those from one branch of Python. */
  readonly conditional?: readonly Span[];
  /** Each `%run`, by its offset, with the session that it leaves; none if that notebook could not be followed. */
  readonly runs: readonly { readonly offset: number; readonly environment: Environment | undefined }[];
}

export interface BoundFile {
  /** In order, with blocks and constant EXECUTE IMMEDIATE strings opened up. */
  readonly statements: readonly BoundStatement[];
  readonly gaps: readonly Gap[];
  readonly environment: Environment;
}

/** Walks a file from top to bottom, as a session would run it, and settles what each object name means. */
export function bindFile(source: SqlSource, script: Script, setting: FileSetting): BoundFile {
  const { dialect, catalog, schema, values } = setting;
  const inPipeline =
    setting.inPipeline || script.statements.some(({ body }) => body.kind === 'create' && body.declarative);
  let placeholders: Environment['placeholders'];
  for (const [name, value] of values) placeholders = bind(placeholders, name, value);
  const binder = new Binder({
    dialect,
    catalog,
    schema,
    inPipeline,
    temporaries: undefined,
    variables: undefined,
    placeholders,
    chosen: undefined,
    isPartial: false,
  });

  binder.report(source, script);
  const runs = setting.runs.toReversed();
  const runUpTo = (offset: number): void => {
    while ((runs.at(-1)?.offset ?? Infinity) <= offset)
      binder.environment = afterRun(binder.environment, runs.pop()?.environment);
  };
  for (const statement of script.statements) {
    runUpTo(statement.start);
    binder.conditional = setting.conditional?.some((range) => encloses(range, statement)) ?? false;
    binder.statement(source, statement);
  }
  runUpTo(source.sql.length);
  return { statements: binder.statements, gaps: binder.gaps, environment: binder.environment };
}

/** A variable can hold SQL that executes itself. */
const MAX_EXECUTE_DEPTH = 4;

const AUTO_MERGE = 'spark.databricks.delta.schema.automerge.enabled';

class Binder extends Session {
  readonly gaps: Gap[] = [];
  private executeDepth = 0;

  report(source: SqlSource, { errors }: Script): void {
    for (const error of errors) this.gaps.push({ source, ...error });
  }

  statement(source: SqlSource, syntax: Statement): void {
    const { body } = syntax;
    if (body.kind === 'block') {
      this.block(source, body);
      return;
    }
    const environment = withNamedVariables(syntax, this.environmentOf(source, body));
    const roles = this.apply(source, syntax);
    if (syntax.changes) for (const change of syntax.changes) roles.push(...this.writes(change));
    const needs = needsOf(syntax, environment, roles);
    this.statements.push({ source, syntax, index: this.statements.length, environment, roles, needs });
    if (body.kind === 'execute') this.execute(source, syntax, body);
  }

  private environmentOf(source: SqlSource, body: StatementBody): Environment {
    if (body.kind === 'create') return insideView(body, this.environment);
    return body.kind === 'create-function' ? withParameters(this, source, body.parameters) : this.environment;
  }

  private writes(body: StatementBody): Role[] {
    return changedTables(body).flatMap(({ table, evolves }) =>
      role(evolves !== undefined && (evolves || this.evolves) ? 'evolve' : 'write', this.name(table)),
    );
  }

  /** Applies a statement's effect on the session, and returns its effect on objects. */
  private apply(source: SqlSource, syntax: Statement): Role[] {
    const { body } = syntax;
    switch (body.kind) {
      case 'create': {
        const roles = define(this, declare(this, source, body, syntax.tables));
        const passesWritesTo = body.passesWritesTo && this.name(body.passesWritesTo);
        return passesWritesTo ? roles.map((defining) => ({ ...defining, passesWritesTo })) : roles;
      }
      case 'create-function': {
        const parts = spell(body.name, this.environment);
        return role('define', parts && nameFunction(localKey(parts)));
      }
      case 'create-property-graph':
      case 'alter-property-graph':
      case 'drop-property-graph':
        return graphRoles(body, this.environment);
      case 'create-synonym':
        return synonym(this, body);
      case 'ignored':
        return role('define', body.runsAsCaller && nameCallersRights(body.runsAsCaller));
      case 'unfollowed':
        this.unresolved(source, syntax, syntax, body.message);
        return [];
      case 'alter':
        return body.actions.flatMap((action) => {
          if (action.kind === 'read') return [];
          if (action.kind !== 'rename-table')
            return candidateNames(body.table, this.environment).flatMap((table) => role('alter', table));
          return define(this, rename(this, source, body.table, action.to));
        });
      case 'drop':
        for (const name of body.tables) drop(this, name);
        return [];
      case 'use':
        this.use(source, syntax, body);
        this.update({
          chosen:
            body.level === 'catalog' || body.name?.parts.length !== 1
              ? 'catalog'
              : (this.environment.chosen ?? 'schema'),
        });
        return [];
      case 'set-variables':
        return setVariables(this, source, body);
      case 'evaluate':
        if (body.outputs) setOutputs(this, source, body.outputs);
        return [];
      case 'set-option': {
        const value = fillPlaceholders(body.value, this.environment);
        if (body.key.toLowerCase() === AUTO_MERGE)
          this.evolves = !/false/i.test(value) || (this.evolves && this.conditional);
        // A widget's default gives way to whatever value it has been given.
        if (body.isDefault && (value === '' || lookUp(this.environment.placeholders, body.key) !== undefined))
          return [];
        this.update({ placeholders: bind(this.environment.placeholders, body.key, value) });
        return [];
      }
      default:
        return this.writes(body);
    }
  }

  private name(name: ObjectName): TableName | undefined {
    return nameTable(name, this.environment);
  }

  private use(source: SqlSource, syntax: Statement, use: Use): void {
    const parts = use.name && spell(use.name, this.environment);
    if (use.fallbacks ?? this.environment.fallbacks) this.update({ fallbacks: use.fallbacks });
    if (!use.name) {
      this.update({ schema: undefined });
    } else if (!parts) {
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

  private block(source: SqlSource, block: Block): void {
    const { environment: outside, conditional, evolves } = this;
    this.conditional ||= block.runs !== 'once' && !block.procedure;
    this.environment = withParameters(this, source, block.parameters);
    if (block.schema === 'caller') this.update({ inCallersSchema: true });
    else if (block.schema) this.update({ schema: block.schema });
    if (block.isSpecifiedElsewhere && block.procedure)
      this.update({ callersRights: nameCallersRights(block.procedure) });
    if (block.seesOuterNames) this.update({ isPartial: true });
    if (block.runs === 'repeatedly') this.environment = enterLoop(block, this.environment);

    if (block.runs === 'once') this.sequence(source, block);
    else if (block.procedure) this.path(() => this.sequence(source, block));
    else this.join(outside, this.paths(source, block, outside));
    this.conditional = conditional;

    if (block.procedure) {
      this.environment = outside;
      this.evolves = evolves;
    } else {
      endScope(this, block, outside);
      if (block.schema) this.update({ schema: outside.schema, inCallersSchema: outside.inCallersSchema });
      if (block.seesOuterNames) this.update({ isPartial: outside.isPartial });
    }
  }

  private sequence(source: SqlSource, block: Block): void {
    let doubted: Environment['variables'];
    for (const statement of block.statements) {
      const isRoutine = statement.body.kind === 'block' && statement.body.procedure;
      if (isRoutine && this.environment.variables !== doubted) {
        this.environment = amongRoutines(block, this.environment);
        doubted = this.environment.variables;
      }
      this.statement(source, statement);
    }
  }

  /** Binds each way through a block, and gives what each leaves behind. */
  private paths(source: SqlSource, block: Block, outside: Environment): Environment[] {
    const { runs, statements } = block;
    if (runs !== 'one branch') return [outside, this.path(() => this.sequence(source, block))];
    const { catalog, schema, temporaries } = outside;
    // Only an ELSE follows another branch with no condition between.
    const hasElse = statements.at(-2)?.body.kind === 'block' && statements.at(-1)?.body.kind === 'block';
    const outcomes = hasElse ? [] : [outside];
    for (const statement of statements) {
      this.update({ catalog, schema, temporaries });
      const outcome = this.path(() => this.statement(source, statement));
      if (statement.body.kind === 'block') outcomes.push(outcome);
    }
    return outcomes;
  }

  /** Binds statements that may not run. */
  private path(bindStatements: () => void): Environment {
    const before = new Map(this.dropped);
    bindStatements();
    for (const key of this.dropped.keys()) if (before.get(key) !== 'certain') this.dropped.set(key, 'possible');
    for (const key of before.keys()) if (!this.dropped.has(key)) this.dropped.set(key, 'possible');
    return this.environment;
  }

  private join(outside: Environment, outcomes: readonly Environment[]): void {
    const [first = outside] = outcomes;
    const sameCatalog = outcomes.every(({ catalog }) => catalog?.key === first.catalog?.key);
    const sameSchema = outcomes.every(({ schema }) => schema?.key === first.schema?.key);
    this.update({
      catalog: sameCatalog ? first.catalog : undefined,
      schema: sameSchema ? first.schema : undefined,
      temporaries: mergeTemporaries(
        outside.temporaries,
        outcomes.map(({ temporaries }) => temporaries),
      ),
    });
    const use =
      sameCatalog && sameSchema ? undefined : this.statements.findLast(({ syntax }) => syntax.body.kind === 'use');
    if (!use || this.gaps.some(({ statement }) => statement === use.syntax)) return;
    const message = 'Whether this runs is decided at run time, so the names after its block stay unqualified.';
    this.unresolved(use.source, use.syntax, use.syntax, message);
  }

  private execute(source: SqlSource, syntax: Statement, execute: ExecuteImmediate): void {
    const { environment } = this;
    const executed = this.executeDepth < MAX_EXECUTE_DEPTH ? openExecute(source, execute, environment) : undefined;
    if (executed) {
      if (passesSources(execute, environment)) {
        const message = 'The values that USING passes to this SQL are not linked to their sources.';
        for (const inner of executed.script.statements) this.unresolved(executed.source, inner, inner, message);
      }
      this.update({ placeholders: withArguments(execute, environment) });
      this.executeDepth++;
      this.report(executed.source, executed.script);
      for (const inner of executed.script.statements) this.statement(executed.source, inner);
      this.executeDepth--;
      if (execute.using.length > 0) this.update({ placeholders: environment.placeholders });
    } else {
      const cause = execute.foreign
        ? `This procedure is written in ${execute.foreign}`
        : 'This SQL is built at run time';
      const message = `${cause}, so what it reads and writes is unknown.`;
      this.unresolved(source, execute.text, syntax, message);
    }
    if (executed?.assigns) return;
    for (const word of execute.into) {
      overwrite(
        this,
        source,
        word,
        `${word.text} is set by SQL that could not be followed, so its sources are unknown.`,
      );
    }
  }

  private unresolved(source: SqlSource, { start, end }: Span, statement: Span, message: string): void {
    this.gaps.push({ kind: 'unresolved', source, start, end, statement, message });
  }
}

function role(kind: Role['kind'], table: TableName | undefined): Role[] {
  return table ? [{ kind, table }] : [];
}
