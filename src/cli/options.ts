import type { Severity } from '../model/finding';
import { EXPORT_FORMATS } from '../model/graph-export';
import { EFFECTS } from '../model/impact-report';

export const FORMATS = ['text', 'json'] as const;
export const GRAPH_FORMATS = [...FORMATS, 'html', ...EXPORT_FORMATS] as const;
export const TRACE_FORMATS = ['text', 'csv', 'json', 'sql', 'pgq'] as const;
export const EVIDENCE_FORMATS = ['markdown', 'html'] as const;
export const CHECK_FORMATS = [...FORMATS, 'sarif', 'github'] as const;
export const IMPACT_FORMATS = [...FORMATS, 'markdown', 'sarif', 'github'] as const;

export const IMPACT_THRESHOLDS = [...EFFECTS, 'never'] as const;
export type ImpactThreshold = (typeof IMPACT_THRESHOLDS)[number];

/** What every command takes. */
export interface WorkspaceOptions {
  readonly root?: string;
  readonly dialect?: string;
  readonly var?: Readonly<Record<string, string>>;
  /** Only the commands that show lineage take it. */
  readonly history?: boolean;
}

/** What every command that prints an answer takes. */
export interface CommonOptions extends WorkspaceOptions {
  readonly format: (typeof FORMATS)[number];
}

export interface TreeOptions extends CommonOptions {
  readonly depth?: number;
}

export interface GraphOptions extends WorkspaceOptions {
  readonly format: (typeof GRAPH_FORMATS)[number];
  readonly namespace?: string;
}

export interface LiteralsOptions extends CommonOptions {
  readonly all?: boolean;
}

export interface CheckOptions extends WorkspaceOptions {
  readonly format: (typeof CHECK_FORMATS)[number];
  readonly failOn: Severity;
}

export interface HookOptions extends WorkspaceOptions {
  readonly failOn: ImpactThreshold;
}

export interface ImpactOptions extends HookOptions {
  readonly format: (typeof IMPACT_FORMATS)[number];
  readonly staged?: boolean;
  readonly base?: string;
  readonly drop?: string;
}

export interface SyncCommandOptions extends WorkspaceOptions {
  readonly from?: string;
  readonly profile?: string;
  readonly days?: number;
  readonly catalog?: readonly string[];
}

export interface PublishOptions extends WorkspaceOptions {
  readonly profile?: string;
  readonly apply?: boolean;
}

export interface EvidenceOptions extends WorkspaceOptions {
  readonly format: (typeof EVIDENCE_FORMATS)[number];
  readonly since?: string;
  readonly profile?: string;
}

export interface TraceOptions extends WorkspaceOptions {
  readonly format: (typeof TRACE_FORMATS)[number];
  readonly graph?: string;
  readonly to?: string;
}
