import type { Workspace } from '../../workspace/workspace';
import type { Checker } from '../checker';
import type { Named } from '../find-name';

export interface ExhibitRequest {
  readonly since?: string;
}

export interface Exhibit {
  readonly subject: string;
}

export function exhibitOf(_workspace: Workspace, _checker: Checker, named: Named, request: ExhibitRequest): Exhibit {
  return { subject: named.table.name.text + (request.since ?? '') };
}
