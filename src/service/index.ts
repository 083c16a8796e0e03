export { impactMarkdown } from '../exporters/impact-markdown';
export { impactSummary } from '../exporters/impact-summary';
export { graphHtml } from '../exporters/graph-html';
export { isAnalysable, isCode, isDbtArtifact, isSupport } from '../source/file-kinds';
export { DIALECT_NAMES } from '../syntax/dialects';
export { describeRules } from '../rules';
export { LineageService } from './lineage-service';
export type * from './types';
export { DRIFT_HEADINGS, driftNotes } from './drift-text';
