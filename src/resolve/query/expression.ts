import {
  type Column,
  Constancy,
  constancyOf,
  type Derivation,
  isWhole,
  type Literal,
  type LiteralKind,
  literalsOf,
  NOTHING,
  type Rest,
} from '../../model/column';
import type { DataType } from '../../model/data-type';
import type { ColumnReference, ReadRole } from '../../model/lineage';
import {
  type Access,
  type Call,
  type Expression,
  type Identifier,
  type Lambda,
  type Name,
  type Parameter,
  ShortName,
  type Star,
  type Subquery,
  type Tuple,
  type Window,
} from '../../syntax/ast';
import { lookUp } from '../bind/environment';
import { compact } from '../draft';
import { CHOICES, CONSTANTS_WITHOUT_ARGUMENTS, FALLBACKS, kindOfFunction } from '../functions';
import { literalAt, reclassify } from '../literals';
import { NO_INPUT, type Scope } from '../scope';
import { higher, literalsIn, type Value } from '../steps';
import { bindName, isKnownColumn } from './bind-name';
import { findRoutine } from './find-routine';
import { identifiedName } from './identified-name';
import { describeRest } from './missing-column';
import { bindPlainName } from './plain-name';
import { resolveQuery } from './query';
import { expandStar } from './star';
import { shapeThrough } from './tables';
import { elementType, fieldType, structOf, typeRuleOf } from './types';
import { findVariable } from './variables';
import { indexedVariable, wholeRow } from './whole-values';

/** The functions that name a struct's fields after their arguments. */
const FIELD_MAKERS = new Map<string, ColumnReference['label']>([
  ['struct', 'aliasable'],
  ['arrays_zip', 'fixed'],
]);

/** Resolves an expression whose value goes into a column. */
export function evaluate(expression: Expression, scope: Scope): Value {
  return new Evaluation(scope, scope.role).valueOf(expression);
}

/** Resolves expressions that feed no value, but without whose columns the statement fails. */
export function read(expressions: Expression | readonly Expression[] | undefined, scope: Scope, role: ReadRole): void {
  if (!expressions) return;
  const evaluation = new Evaluation(scope, role);
  for (const expression of 'kind' in expressions ? [expressions] : expressions) evaluation.visit(expression);
}

class Evaluation {
  private readonly inputs: Column[] = [];
  private inheritsLiterals = false;
  private constancy: Constancy = Constancy.Null;
  private derivation: Derivation = 'expression';
  /** Whether any part comes from neither a column nor the text. */
  private ambient = false;
  /** The constants that are only a fallback or one outcome. */
  private partials: Literal[] | undefined;

  constructor(
    private scope: Scope,
    private readonly role: 'value' | ReadRole,
  ) {}

  valueOf(expression: Expression): Value {
    const type = this.visitOutcomes(expression, undefined);
    const isCopy = expression.kind === 'name' && this.isWholeColumn(expression);
    return {
      derivation: isCopy ? 'copy' : this.derivation,
      expression,
      inputs: compact(this.inputs),
      type,
      constancy: this.constancy,
      literals: this.literalsFor(expression),
    };
  }

  private isWholeColumn(name: Name): boolean {
    return this.inputs.length === 1 && this.scope.run.references.at(-1)?.end === name.end;
  }

  private literalsFor(expression: Expression): readonly Literal[] {
    if (this.constancy === Constancy.Constant) {
      const inherited = literalsIn(this.inputs);
      return inherited.length > 0 ? inherited : [literalAt(this.scope.run.source, expression, 'constant')];
    }
    const kept = this.inheritsLiterals ? this.literalsOfOnlyInput() : NOTHING;
    return this.partials ? [...new Set([...kept, ...this.partials])] : kept;
  }

  /** On the rows where its one varying input is a literal, an expression is computed from constants alone. */
  private literalsOfOnlyInput(): readonly Literal[] {
    const [only, ...others] = this.inputs.filter((input) => constancyOf(input) > Constancy.Constant);
    const isAlone =
      only && this.derivation === 'expression' && !this.ambient && others.every((other) => other === only);
    return isAlone ? literalsOf(only) : NOTHING;
  }

  /** Visits an expression that may be the whole result. `kind` says why a constant here would be only part of it. */
  private outcome(expression: Expression, kind: LiteralKind | undefined): DataType | undefined {
    const before = this.constancy;
    const firstInput = this.inputs.length;
    const firstPartial = this.partials?.length ?? 0;
    this.constancy = Constancy.Null;
    const type = this.visitOutcomes(expression, kind);
    if (kind && this.isConstant()) {
      const inherited = literalsIn(this.inputs.slice(firstInput));
      const literals =
        inherited.length > 0
          ? reclassify(inherited, isWhole, kind, undefined)
          : [literalAt(this.scope.run.source, expression, kind)];
      this.partials = (this.partials ?? []).slice(0, firstPartial).concat(literals);
    }
    this.raise(before);
    return type;
  }

  private isConstant(): boolean {
    return this.constancy === Constancy.Constant;
  }

  private visitOutcomes(expression: Expression, kind: LiteralKind | undefined): DataType | undefined {
    if (expression.kind === 'cast') {
      this.visitOutcomes(expression.operand, kind);
      return expression.type;
    }
    if (expression.kind === 'case') {
      this.visitAll(expression.conditions);
      for (const result of expression.results) this.outcome(result, 'case');
    } else if (expression.kind === 'call' && this.isBuiltinAmong(FALLBACKS, expression)) {
      let position = 0;
      for (const arg of expression.args) this.outcome(arg, position++ === 0 ? kind : 'default');
    } else if (expression.kind === 'call' && this.isBuiltinAmong(CHOICES, expression)) {
      this.visitAll(expression.args.slice(0, 1));
      for (const result of expression.args.slice(1)) this.outcome(result, 'case');
    } else {
      return this.visit(expression);
    }
    return undefined;
  }

  private isBuiltinAmong(names: ReadonlySet<string>, { name }: Call): boolean {
    return names.has(name) && !findRoutine(name, this.scope.run);
  }

  visit(expression: Expression): DataType | undefined {
    switch (expression.kind) {
      case 'name':
        return this.rowOrName(expression);
      case 'call':
        return this.call(expression);
      case 'access':
        return this.access(expression);
      case 'subquery':
        return expression.orColumn && isKnownColumn(expression.orColumn.parts, this.scope)
          ? this.name(expression.orColumn)
          : this.subquery(expression);
      case 'labelled':
        return this.visit(expression.value);
      case 'cast':
        this.visit(expression.operand);
        return expression.type;
      case 'literal':
        this.literal(expression.type, expression.value);
        break;
      case 'operation':
        // Rows that are compared are matched by position, whatever their fields are called.
        for (const operand of expression.operands) {
          if (operand.kind === 'tuple') this.visitAll(operand.items);
          else this.visit(operand);
        }
        break;
      case 'case':
        this.visitAll(expression.conditions);
        this.visitAll(expression.results);
        break;
      case 'tuple':
        this.tuple(expression);
        break;
      case 'lambda':
        this.lambda(expression);
        break;
      case 'star':
        return this.star(expression);
      case 'parameter':
        this.parameter(expression);
        break;
      case 'missing':
        this.outside(Constancy.Varying);
        break;
    }
    return undefined;
  }

  private visitAll(expressions: readonly Expression[]): void {
    for (const expression of expressions) this.visit(expression);
  }

  /** In parentheses it is a struct. `SEQUENCE BY a, b` has none. */
  private tuple({ items, start }: Tuple): void {
    const isStruct = this.role === 'value' && this.scope.run.source.sql[start] === '(';
    for (const item of items) this.field(item, isStruct ? 'aliasable' : undefined);
  }

  /** Visits a value that may give its name to a field of a struct. */
  private field(expression: Expression, label: ColumnReference['label']): DataType | undefined {
    const type = this.visit(expression);
    if (label && expression.kind === 'name') this.scope.run.noteLabel(expression, label);
    if (label && expression.kind === 'star') this.scope.run.noteStar(expression, 'struct');
    return type;
  }

  private fields(expressions: readonly Expression[], label: ColumnReference['label']): (DataType | undefined)[] {
    return expressions.map((expression) => this.field(expression, label));
  }

  private raise(constancy: Constancy): void {
    this.constancy = higher(this.constancy, constancy);
  }

  private outside(constancy: Constancy): void {
    this.ambient = true;
    this.raise(constancy);
  }

  private use(column: Column): void {
    this.inputs.push(column);
    this.inheritsLiterals ||= literalsOf(column).length > 0;
    this.raise(constancyOf(column));
  }

  private literal(type: string, value: string): void {
    // A placeholder inside a string is filled in by the job, so the string is not hard-coded.
    if (type !== 'number' && this.holdsPlaceholder(value)) this.outside(Constancy.Ambient);
    else this.raise(type === 'null' ? Constancy.Null : Constancy.Constant);
  }

  /** `'$5'` is a price, so the form without braces counts only where it has a value. */
  private holdsPlaceholder(text: string): boolean {
    if (!text.includes('$')) return false;
    const { placeholders } = this.scope.run.environment;
    return (
      text.includes('${') ||
      [...text.matchAll(/\$(\w+)/g)].some(([, name = '']) => lookUp(placeholders, name) !== undefined)
    );
  }

  private rowOrName(name: Name): DataType | undefined {
    const column = name instanceof ShortName ? bindPlainName(name, this.scope, this.role) : undefined;
    if (column) {
      this.use(column);
      return column.type;
    }
    const row = wholeRow(name, this.scope);
    return row ? this.visit(row) : this.name(name);
  }

  private name({ parts }: Pick<Name, 'parts'>): DataType | undefined {
    const { column, at, otherwise, unless } = bindName(parts, this.scope, this.role);
    if (!column) {
      if (otherwise !== 'lambda') this.outside(otherwise === 'parameter' ? Constancy.Ambient : Constancy.Varying);
      return undefined;
    }
    this.use(column);
    if (unless && this.role === 'value') this.assume(column, parts[at] as Identifier, unless);
    return at === parts.length - 1 ? column.type : parts.slice(at + 1).reduce(fieldType, column.type);
  }

  private parameter({ variable }: Parameter): void {
    const column = variable && findVariable([variable], this.scope)?.column;
    if (column) {
      this.scope.run.referTo(column, variable, this.role);
      this.use(column);
    } else {
      this.outside(Constancy.Ambient);
    }
  }

  private assume(column: Column, name: Identifier, unless: Rest): void {
    const what = column.kind === 'step' && column.dataset.kind === 'variable' ? 'the variable' : 'the alias before it';
    this.scope.run.gap(
      name,
      `${name.text} is taken to be ${what}. A column of that name in ${describeRest(unless)} would win.`,
    );
    this.outside(Constancy.Varying);
  }

  private access({ base, selectors }: Access): DataType | undefined {
    const [first] = selectors;
    const row = first?.kind === 'field' ? this.rowBefore(base) : undefined;
    let type = row && first?.kind === 'field' ? this.name({ parts: [row, first.name] }) : this.visit(base);
    for (const selector of row ? selectors.slice(1) : selectors) {
      if (selector.kind === 'index' && selector.index) this.visit(selector.index);
      type = selector.kind === 'index' ? elementType(type) : fieldType(type, selector.name);
    }
    return type;
  }

  /** In `(t).a` and `rows(i).a`, only that one column is read. */
  private rowBefore(base: Expression): Identifier | undefined {
    const variable = indexedVariable(base, this.scope);
    if (variable && base.kind === 'call') this.visitAll(base.args);
    return variable ?? wholeRow(base, this.scope, 'row')?.qualifier[0];
  }

  private call(call: Call): DataType | undefined {
    const { name, args, window } = call;
    if (name === 'identifier') return this.identifier(call);

    const variable = indexedVariable(call, this.scope);
    if (variable) {
      this.visitAll(args);
      return this.name({ parts: [variable] });
    }

    const lambda = this.scope.named?.findLambda(name, this.scope);
    if (lambda) {
      this.visitAll(args);
      this.use(lambda);
      return undefined;
    }

    const typeRule = typeRuleOf(name);
    const label = FIELD_MAKERS.get(name);
    const types = typeRule && this.fields(args, label);
    // count(*) counts rows, and reads no column.
    if (!types)
      for (const arg of args)
        if (arg.kind !== 'star' || name !== 'count') this.field(wholeRow(arg, this.scope, name) ?? arg, label);
    if (call.modifiers) this.visitAll(call.modifiers);

    if (window) {
      this.window(window);
      this.derive('window');
    } else {
      this.applyFunction(call);
    }
    return types && typeRule(types, args, this.scope.run.environment.dialect);
  }

  private derive(derivation: 'window' | 'aggregate'): void {
    if (this.derivation !== 'aggregate') this.derivation = derivation;
    this.raise(Constancy.Varying);
  }

  private applyFunction(call: Call): void {
    const { name, args } = call;
    const { run } = this.scope;
    const kind = kindOfFunction(name, run.environment.dialect);
    const routine = findRoutine(name, run);
    if (routine) {
      run.referToTable(routine.name, { start: call.start, end: call.start + name.length }, 'read');
      for (const result of shapeThrough(routine.name, routine.entry, this.scope).columns) this.use(result);
    } else if (kind === 'aggregate') {
      this.derive('aggregate');
    } else if (kind === 'series' || kind === 'model') {
      this.outside(Constancy.Varying);
    } else if (args.length === 0 && CONSTANTS_WITHOUT_ARGUMENTS.has(name)) {
      this.raise(Constancy.Constant);
    } else if (args.length === 0 || kind === 'unrepeatable' || name.includes('.')) {
      this.outside(Constancy.Ambient);
    }
  }

  private identifier(call: Call): DataType | undefined {
    const parts = identifiedName(call, this.scope.run.environment);
    if (parts) return this.name({ parts });
    this.scope.run.gap(call, 'The name of this column is only known at run time.');
    this.outside(Constancy.Varying);
    return undefined;
  }

  private window(window: Window): void {
    this.visitAll(window.keys);
    if (!window.base) return;
    const followed = new Set([window]);
    for (let next = this.baseOf(window); next && !followed.has(next); next = this.baseOf(next)) {
      followed.add(next);
      (this.scope.run.usedWindows ??= new Set()).add(next);
      this.visitAll(next.keys);
    }
  }

  private baseOf({ base }: Window): Window | undefined {
    for (let level: Scope | undefined = this.scope; base && level; level = level.parent) {
      const named = level.windows.find(({ name }) => name.key === base.key);
      if (named) return named.window;
    }
    return undefined;
  }

  private lambda({ parameters, body }: Lambda): void {
    const outer = this.scope;
    this.scope = outer.over(NO_INPUT);
    this.scope.lambdaParameters = parameters;
    this.visit(body);
    this.scope = outer;
  }

  /** Its type is that of the whole row. */
  private star(star: Star): DataType | undefined {
    const { columns, rests } = expandStar(star, this.scope);
    for (const column of columns) this.use(column);
    for (const rest of rests) {
      if (rest.kind === 'opaque') for (const input of rest.inputs) this.use(input);
      else
        this.scope.run.gap(
          star,
          `The columns of ${describeRest(rest)} are not known, so those behind this * are not listed as sources.`,
        );
      this.outside(Constancy.Varying);
    }
    return rests.length > 0 ? undefined : structOf(columns.map((column) => this.scope.run.fieldOf(column)));
  }

  private subquery(subquery: Subquery): DataType | undefined {
    const { run } = this.scope;
    const role = subquery.use === 'exists' && this.role === 'value' ? 'filter' : this.role;
    const shape = resolveQuery(subquery.query, this.scope.within(run.dataset('subquery', undefined, subquery), role));
    if (subquery.use !== 'exists') for (const column of shape.columns) this.use(column);
    if (subquery.use !== 'scalar' || shape.open) this.outside(Constancy.Varying);
    if (shape.open && subquery.use !== 'exists' && role === 'value') {
      run.gap(subquery, 'The columns of this subquery are not known, so they are not listed as sources.');
    }
    return subquery.use === 'scalar' ? shape.columns[0]?.type : undefined;
  }
}
