import { NO_KEYS } from '../../model/column';
import type { ApplyChanges } from '../../syntax/ast';
import { evaluate, read } from '../query/expression';
import { resolveRelation } from '../query/from';
import { project } from '../query/projection';
import { NO_INPUT, type Scope } from '../scope';
import { Shape } from '../shape';
import { step } from '../steps';
import { Target } from './target';

/** A type 2 table gets these two, which hold values of the sequencing expression. */
const HISTORY_COLUMNS = ['__START_AT', '__END_AT'];

export function resolveApplyChanges(changes: ApplyChanges, outer: Scope): void {
  const { sequenceBy, keepsHistory } = changes;
  const target = Target.named(changes.table, outer);
  const scope = outer.over(changes.source ? resolveRelation(changes.source, NO_INPUT, outer) : NO_INPUT);
  read(changes.reads, scope, 'CDC');

  let history = Shape.EMPTY;
  if (keepsHistory && sequenceBy) {
    const value = evaluate(sequenceBy, scope);
    history = new Shape(
      HISTORY_COLUMNS.map((text) => step(scope.dataset, sequenceBy, { text, key: text.toLowerCase() }, 'own', value)),
    );
  } else {
    read(sequenceBy, scope, 'CDC');
  }
  const values = project(changes.items, undefined, scope).followedBy(history);
  target?.fillByName(values, changes.table, false, NO_KEYS);
  target?.finish();
}
