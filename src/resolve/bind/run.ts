import { bind, type Chain, type Environment, lookUp, visibleIn } from './environment';

/** A session after `%run` of a notebook, given the session that the notebook leaves when it runs alone. */
export function afterRun(own: Environment, included: Environment | undefined): Environment {
  if (!included) return { ...own, isPartial: true };
  const { chosen } = included;
  let { placeholders } = own;
  for (const [name, value] of visibleIn(included.placeholders)) {
    if (lookUp(own.placeholders, name) === undefined) placeholders = bind(placeholders, name, value);
  }
  return {
    ...own,
    catalog: chosen === 'catalog' ? (included.catalog ?? own.catalog) : own.catalog,
    schema: chosen ? included.schema : own.schema,
    chosen: own.chosen === 'catalog' ? own.chosen : (chosen ?? own.chosen),
    temporaries: joined(own.temporaries, included.temporaries),
    variables: joined(own.variables, included.variables),
    placeholders,
    isPartial: own.isPartial || included.isPartial,
  };
}

function joined<Value>(older: Chain<Value>, newer: Chain<Value>): Chain<Value> {
  let chain = older;
  for (const [key, value] of visibleIn(newer)) chain = bind(chain, key, value);
  return chain;
}
