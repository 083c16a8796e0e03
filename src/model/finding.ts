import type { Location } from './location';

export const RULE_NAMES = [
  'gold-literal',
  'missing-column',
  'schema-break',
  'rule-divergence',
  'gap',
  'unused-acknowledgement',
] as const;
export type RuleName = (typeof RULE_NAMES)[number];

/** Most severe first. */
export const SEVERITIES = ['error', 'warning', 'information', 'hint'] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Finding {
  readonly rule: RuleName;
  readonly severity: Severity;
  readonly message: string;
  readonly location: Location;
  readonly related: readonly RelatedPlace[];
}

export interface RelatedPlace {
  readonly message: string;
  readonly location: Location;
}
