import type { PanelState } from '../state/panel-state';
import { element, fill } from './dom';

/** Says why there is no picture, or in a strip over it why it may be out of date, or what impact mode found. */
export class Notice {
  readonly root = element('div', 'notice');

  constructor() {
    this.root.role = 'status';
  }

  show({ problem, switches, loaded }: PanelState, hasPicture: boolean): void {
    const impact = switches.impact ? loaded?.graph.view.impact : undefined;
    if (!hasPicture) this.say('notice', ...wordsFor(problem));
    else if (problem?.type === 'missing') this.say('strip warning', 'Out of date', 'This is not in the workspace now.');
    else if (problem) this.say('strip warning', 'Out of date', problem.reason);
    else if (impact !== undefined) this.say('strip', 'Impact', impact);
    else this.root.hidden = true;
  }

  fail(heading: string, error: unknown): void {
    this.say('strip warning', heading, error instanceof Error ? error.message : String(error));
  }

  private say(className: string, heading: string, explanation: string): void {
    this.root.hidden = false;
    this.root.className = className;
    if (this.root.textContent !== heading + explanation)
      fill(this.root, element('h2', '', heading), element('p', '', explanation));
  }
}

function wordsFor(problem: PanelState['problem']): [heading: string, explanation: string] {
  switch (problem?.type) {
    case undefined:
      return ['Tracing lineage…', 'The graph appears once the workspace has been read.'];
    case 'missing':
      return [
        'Nothing to draw',
        'This table or query does not appear in the workspace now. It may have been renamed, or be half typed. The graph returns as soon as it is back.',
      ];
    case 'failed':
      return ['The lineage could not be loaded', problem.reason];
  }
}
