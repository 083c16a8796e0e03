// A bundle of its own, since the page's drawing brings a layout library.
export { exhibitHtml } from '../../exporters/exhibit/html';
export { exhibitMarkdown } from '../../exporters/exhibit/markdown';
