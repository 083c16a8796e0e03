import { CONFIG_FILE, type ManualEdge } from '../model/config';
import { UserError } from '../model/user-error';
import { configIn } from './config';
import type { NewExpectation } from './edit-expectations';

/**
 * The configuration's text with this rule added, or its sources replaced if the column has one. Comments, layout and
 * line endings stay. Rejects with a UserError.
 */
export async function addExpectation(text: string | undefined, entry: NewExpectation): Promise<string> {
  await configIn(text);
  const { withExpectation } = await import('./edit-expectations');
  const edited = withExpectation(text ?? '', entry);
  if (edited !== undefined) return edited;
  throw new UserError(`Could not add the rule without changing the rest of ${CONFIG_FILE}. Add it under "expect".`);
}

/** As `addExpectation`, for the dialect of the files that match a pattern, or the default one. */
export async function setDialect(text: string | undefined, name: string, pattern: string | undefined): Promise<string> {
  await configIn(text);
  const { withDialect } = await import('./edit-dialect');
  const edited = withDialect(text ?? '', name, pattern);
  if (edited !== undefined) return edited;
  throw new UserError(`Could not set the dialect without changing the rest of ${CONFIG_FILE}. Set it there yourself.`);
}

/** As `addExpectation`, for an edge. */
export async function addEdge(text: string | undefined, edge: ManualEdge): Promise<string> {
  await configIn(text);
  const { withEdge } = await import('./edit-edges');
  const edited = withEdge(text ?? '', edge);
  if (edited !== undefined) return edited;
  throw new UserError(`Could not add the edge without changing the rest of ${CONFIG_FILE}. Add it under "edges".`);
}
