export { impactMarkdown } from './impact-markdown';
export { impactSummary } from './impact-summary';
