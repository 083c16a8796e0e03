// The call that makes each change, and the privileges that it takes.
import { z } from 'zod';
import { listOf } from '../../../../model/text';
import type { HttpClient, HttpRequest } from '../../../core/http';
import { concernsOneObject } from '../../../core/http-error';
import { type Endpoint, METADATA_PATH, RELATIONSHIPS_PATH } from '../external-api';
import type { EdgeChange, ObjectChange } from './plan';

type Change = ObjectChange | EdgeChange;

/** A privilege, and what it is held on. */
export type Privilege = readonly [name: string, on: string];

export function privilegesFor(change: Change): Privilege[] {
  if (change.action === 'keep') return [];
  if ('end' in change)
    return [change.action === 'create' ? ['CREATE EXTERNAL METADATA', 'the metastore'] : modify(change.body.name)];
  return [...onEndpoint(change.body.source, 'SELECT'), ...onEndpoint(change.body.target, 'MODIFY')];
}

export function modify(object: string): Privilege {
  return ['MODIFY', `the external metadata ${object}`];
}

function onEndpoint(end: Endpoint | null | undefined, onTable: string): Privilege[] {
  if (end?.external_metadata?.name) return [modify(end.external_metadata.name)];
  return end?.table?.name ? [[onTable, end.table.name]] : [];
}

/** Gives the cause and the cure if this change is refused. It rejects if no other change would fare better. */
export async function send(client: HttpClient, change: Change): Promise<string | undefined> {
  try {
    await client.json(requestFor(change), z.unknown());
    return undefined;
  } catch (error) {
    if (!concernsOneObject(error)) throw error;
    const { status, code = '', said } = error.failure;
    const words = said ? ` Databricks says: ${said}` : '';
    if (status === 403) return `It takes ${listOf(privilegesFor(change).map((one) => one.join(' on ')))}.${words}`;
    if (/QUOTA|LIMIT_EXCEEDED|RESOURCE_EXHAUSTED/.test(code))
      return `A quota of the metastore is used up. Delete external lineage that is not used.${words}`;
    if (status === 409 || code.endsWith('ALREADY_EXISTS'))
      return `It exists, but was not listed. Publish again, and if this stays ask for BROWSE on it.${words}`;
    return said ? `Correct the edge, and publish again.${words}` : error.message;
  }
}

function requestFor(change: Change): HttpRequest {
  const path = 'end' in change ? METADATA_PATH : RELATIONSHIPS_PATH;
  if (change.action === 'create') return { method: 'POST', path, json: change.body };
  return {
    method: 'PATCH',
    path: 'end' in change ? `${path}/${encodeURIComponent(change.body.name)}` : path,
    query: { update_mask: 'columns' },
    json: change.body,
    isRepeatable: true,
  };
}
