import { databricks } from './databricks';
import type { Dialect } from './dialect';

export type { Dialect } from './dialect';

export const DIALECT_NAMES = ['databricks'] as const;

export type DialectName = (typeof DIALECT_NAMES)[number];

const DIALECTS: Readonly<Record<DialectName, Dialect>> = { databricks };

export function dialectNamed(name: DialectName): Dialect {
  return DIALECTS[name];
}
