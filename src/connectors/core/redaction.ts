// The ends of an edge as they are stored, with no secret and no e-mail address.
import { type Dataset, endKey, type Entity } from '../../model/evidence';
import { pathWithoutSecrets, pathWithoutUserNames, withoutUserNames } from '../../model/redact';
import { digest } from './digest';

/** A name that the workspace has must still match it, and tells nothing that the repository does not. */
export function redactedDataset(dataset: Dataset, isWanted: (dataset: Dataset) => boolean): Dataset {
  if (dataset.kind === 'table') return dataset;
  const named = (name: string): Dataset =>
    dataset.kind === 'path' ? { ...dataset, path: name } : { ...dataset, name };
  const name = pathWithoutSecrets(dataset.kind === 'path' ? dataset.path : dataset.name);
  const bare = named(name);
  return isWanted(bare) ? bare : named(keptApart(name, pathWithoutUserNames(name), bare));
}

export function redactedEntity(entity: Entity): Entity {
  return { ...entity, id: keptApart(entity.id, withoutUserNames(entity.id), entity) };
}

/** Two people's folders would otherwise become one, and join lineage that never met. */
function keptApart(name: string, redacted: string, end: Dataset | Entity): string {
  return redacted === name ? name : redacted.replace('…', `…${digest(endKey(end)).slice(0, 6)}`);
}
