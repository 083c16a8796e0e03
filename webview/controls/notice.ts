import type { Content } from '../state/panel-state';
import { element, fill } from './dom';

/** Says why there is no picture. */
export class Notice {
  readonly root = element('div', 'notice');

  constructor() {
    this.root.role = 'status';
  }

  show(content: Content): void {
    this.root.hidden = content.type === 'graph';
    if (content.type === 'graph') return;
    const [heading, explanation] = wordsFor(content);
    fill(this.root, element('h2', '', heading), element('p', 'muted', explanation));
  }
}

function wordsFor(content: Exclude<Content, { type: 'graph' }>): [heading: string, explanation: string] {
  switch (content.type) {
    case 'loading':
      return ['Tracing lineage…', 'The graph appears once the workspace has been read.'];
    case 'missing':
      return [
        'Nothing to draw',
        'This table or query does not appear in the workspace now. It may have been renamed, or be half typed. The graph returns as soon as it is back.',
      ];
    case 'failed':
      return ['The lineage could not be loaded', content.reason];
  }
}
