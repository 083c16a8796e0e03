// Calls in FROM: change feeds, the ML and AI functions, and the workspace's own.
import type { Call, Expression, ObjectName, Query, Relation, SelectItem } from '../../ast';
import { words } from '../../dialects/dialect';
import { NONE, type Parser } from '../../parser';
import { isWord } from '../boundaries';
import { argument, makeCall } from '../calls';
import { possiblyEmptyList } from '../lists';
import { impliedWord, takeWord } from '../names';
import { emptySelect } from '../queries';
import { crossJoin, derived } from '../relations';
import { itemOf } from '../select';
import { dottedKey, objectName } from './paths';

/** They give each row of their input, with columns of their own that depend on the model. */
const EXTENDING = new Set(
  words(`ml.predict ml.explain_predict ml.generate_text ml.generate_embedding ml.generate_text_embedding
  ml.understand_text ml.translate ml.annotate_image ml.transcribe ml.process_document ai.generate_text
  ai.generate_table ai.generate_embedding`),
);

/** From the opening parenthesis on. */
export function tableFunction(p: Parser, name: ObjectName): Relation {
  const { start } = name;
  const call = makeCall(p, dottedKey(name), tableArguments(p), start);
  const input = call.args.find((arg) => arg.kind === 'subquery')?.query;
  if (input && EXTENDING.has(call.name)) return extended(p, input, call);
  const isFeed = call.name === 'appends' || call.name === 'changes';
  const changesOf = isFeed && input?.kind === 'select' && input.from?.kind === 'table' ? input.from.name : undefined;
  return { kind: 'function', call, changesOf, alias: undefined, start, end: call.end };
}

/** A model or a connection is no value, and is left out. */
export function tableArguments(p: Parser): readonly Expression[] {
  return possiblyEmptyList(p, () => {
    const ahead = isWord(p, 0) && p.peek(1).tag === '=>' ? 2 : 0;
    const isObject = ['MODEL', 'CONNECTION'].includes(p.peek(ahead).tag) && isWord(p, ahead + 1);
    if (!isObject || p.peek(ahead + 1).infix !== 0) return argument(p);
    p.skip(ahead);
    takeWord(p);
    objectName(p);
    return undefined;
  });
}

/** The function's own columns, each of which comes from the whole input row, and then the input's. */
function extended(p: Parser, input: Query, { start, end }: Call): Relation {
  const starOf = (relation: string): SelectItem =>
    itemOf({ kind: 'star', qualifier: [impliedWord(relation, start)], except: NONE, start, end: start });
  const aliased = (relation: string): Pick<Relation & { kind: 'derived' }, 'alias'> => ({
    alias: { name: impliedWord(relation, start), columns: NONE },
  });
  const first = { ...derived(input, start, end), ...aliased('input') };
  const others = [starOf('input').expression];
  const made = crossJoin(p, { kind: 'generated', columns: NONE, others, ...aliased('model'), start, end }, start);
  const from: Relation = { kind: 'joined', first, extensions: made ? [made] : NONE, start, end };
  return derived({ ...emptySelect({ start, end }), items: [starOf('model'), starOf('input')], from }, start, end);
}
