// What a change does to property graphs and their queries, beyond what resolving them again shows.
import { needsOf } from '../graph/element-keys';
import { historyOf } from '../graph/property-graphs';
import { getOrAdd } from '../model/collections';
import { NOTHING } from '../model/column';
import type { DeclaredElement, DeclaredGraph } from '../model/declared-graph';
import type { Change } from '../model/impact';
import type { GraphQuery, Problem, StatementLineage } from '../model/lineage';
import { placeIn } from '../model/location';
import { encloses } from '../model/span';
import { fateOf, type Hit } from './hit';
import type { Difference, Revisions } from './pairs';
import { removal } from './table-changes';
import { type Found, within } from './within';

/** A graph is stored, so it breaks when what it was made on goes, even if it never spelled the name. */
export function onDeclarations(change: Change, { before, after }: Revisions): Hit[] {
  const { kind, table, column } = change;
  if (!kind.endsWith('-dropped') && !kind.endsWith('-renamed')) return [];
  return after.graph.propertyGraphs.membershipsOf(table.key).flatMap((member): Hit[] => {
    const { statement, graph, element } = member;
    const hit = { statement, effect: 'breaks', changes: [change] } as const;
    const placeOf = (of: DeclaredElement): Hit['places'] => [
      encloses(statement, of) && of.source === statement.source ? of : statement,
    ];
    if (!column) return [{ ...hit, reason: `names ${table.text}, which ${fateOf(change)}`, places: placeOf(element) }];

    const present = needsOf(after.graph, member, column.key);
    const named = present.find(({ isNamed }) => isNamed);
    // Where it is still made by the same words, a default meant the column, and follows it through a rename.
    const old = before.graph.propertyGraphs
      .membershipsOf(table.key)
      .find((other) => other.graph.name.text === graph.name.text && other.element.alias.key === element.alias.key);
    const implied =
      old && kind === 'column-dropped'
        ? needsOf(before.graph, old, column.key).find(
            (need) => !need.isNamed && isUnchanged(need.element, old.graph, graph),
          )
        : undefined;
    const need = named ?? implied;
    const current = graph.elements.find(({ alias }) => alias.key === need?.element.alias.key);
    if (!need || !current) return [];
    return [{ ...hit, reason: `has ${column.name} as ${need.as}, and it ${fateOf(change)}`, places: placeOf(current) }];
  });
}

/** Whoever edits a declaration along with its table means to make it anew. */
function isUnchanged({ alias }: DeclaredElement, before: DeclaredGraph, after: DeclaredGraph): boolean {
  const [old, current] = [before, after].map(
    ({ elements }) => elements.find((element) => element.alias.key === alias.key)?.text,
  );
  return old === current;
}

/** The queries that name a graph, a label or a property which an edit of the declaration takes away. */
export function lostGraphNames({ pairs }: Difference): Hit[] {
  const changes = new Map<string, Change>();
  const edited = new Set(pairs.flatMap(({ before, after, edited }) => (edited ? [before, after] : [])));
  const isEdited = ({ declaration }: GraphQuery): boolean =>
    historyOf(declaration as StatementLineage).some((part) => edited.has(part));
  return pairs.flatMap(({ before, after }) => {
    if (!before || !after || before.broken || after.broken) return [];
    return queriesIn(after).flatMap((query): Hit[] => {
      const old = queriesIn(before).find(({ graph }) => graph.text === query.graph.text);
      const declared = old?.declaration?.graphs?.declared;
      if (!old || !declared) return [];
      const hit = (change: Change, name: string, place: Hit['places'][number]): Hit => {
        const shared = getOrAdd(changes, change.description, () => change);
        return {
          statement: after,
          effect: 'breaks',
          reason: `names ${name}, which ${fateOf(change)}`,
          places: [place],
          changes: [shared],
        };
      };
      if (!query.declaration) {
        const ender = pairs.find(({ after: by }) =>
          by?.graphs?.supersedes.some(({ graphs }) => graphs?.declared?.name.text === declared.name.text),
        )?.after;
        const isBeingTyped = pairs.some(
          ({ after: other }) => other?.broken && other.source.path === declared.source.path,
        );
        const change = removal(
          declared.name,
          undefined,
          ender ? placeIn(ender.source, ender) : declared,
          !isBeingTyped,
        );
        return [
          hit(
            { ...change, description: `The property graph ${change.description}` },
            declared.name.text,
            placeIn(query.place.source, query.nameSpan),
          ),
        ];
      }
      if (!isEdited(old) && !isEdited(query)) return [];
      const known = new Set(missingIn(before).map(({ key }) => key));
      const { declaration } = query;
      return missingIn(after)
        .filter(
          (problem) =>
            !known.has(problem.key) &&
            problem.place.source === query.place.source &&
            encloses(query, problem) &&
            had(declared, problem.key),
        )
        .map(({ key = '', place }) => {
          const name = place.source.sql.slice(place.start, place.end);
          const description = `${name} is dropped from the property graph ${declared.name.text}`;
          const at = declaration.verb.startsWith('ALTER') ? declaration : (declaration.graphs?.declared ?? declaration);
          return hit(
            {
              kind: 'column-dropped',
              table: declared.name,
              column: { name, key },
              description,
              place: placeIn(at.source, at),
              certain: true,
            },
            name,
            place,
          );
        });
    });
  });
}

function queriesIn(statement: StatementLineage): readonly Found<GraphQuery>[] {
  return within(statement, ({ graphs }) => graphs?.queries ?? NOTHING);
}

function missingIn(statement: StatementLineage): Found<Problem>[] {
  return within(statement, ({ problems }) => problems).filter(({ kind }) => kind === 'missing-column');
}

function had({ elements }: DeclaredGraph, key: string | undefined): boolean {
  return elements
    .flatMap(({ labels }) => labels)
    .some(({ name, properties }) => name.key === key || properties.some(({ value }) => value.key === key));
}
