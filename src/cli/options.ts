import type { Severity } from '../model/finding';

export const FORMATS = ['text', 'json'] as const;

/** What every command that analyses a workspace takes. */
export interface CommonOptions {
  readonly root?: string;
  readonly dialect?: string;
  readonly format: (typeof FORMATS)[number];
}

export interface TreeOptions extends CommonOptions {
  readonly depth?: number;
}

export interface LiteralsOptions extends CommonOptions {
  readonly all?: boolean;
}

export interface CheckOptions extends CommonOptions {
  readonly failOn: Severity;
}
