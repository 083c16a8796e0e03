import type { Change } from '../../syntax/ast';
import type { Scope } from '../scope';
import { resolveInsert } from './insert';
import { type Changed, resolveDelete, resolveMerge, resolveUpdate } from './modify';

export function resolveChange(change: Change, scope: Scope): Changed {
  switch (change.kind) {
    case 'insert':
      return resolveInsert(change, scope);
    case 'merge':
      return resolveMerge(change, scope);
    case 'update':
      return resolveUpdate(change, scope);
    case 'delete':
      return resolveDelete(change, scope);
  }
}
