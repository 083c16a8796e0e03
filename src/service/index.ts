export { impactMarkdown, impactSummary } from '../exporters';
export { isAnalysable } from '../source/read-source';
export { DIALECT_NAMES } from '../syntax/dialects';
export { describeRules } from '../rules';
export { LineageService } from './lineage-service';
export type * from './types';
