import type { GraphFocus } from '../../src/model/graph-view';
import type { HostMessage } from '../../src/protocol/panel';
import type { Scene } from '../state/scene';
import { matchColumns } from '../state/search';
import type { Commands } from './commands';
import { type Child, element, fill, link } from './dom';
import { clearText, type TextControl, textField } from './toolkit';

const MAX_COLUMNS = 8;

/** Finds any table of the workspace, and the columns of those that are drawn. */
export class SearchBox {
  readonly root: HTMLElement;
  private readonly field: TextControl;
  private readonly results = element('div', 'results');
  private text = '';
  private answered: string | undefined;
  /** Enter came before the answer. */
  private takesFirst = false;

  constructor(private readonly commands: Commands) {
    this.field = textField('Find a table or column', (text) => this.ask(text.trim()));
    this.root = element('div', 'search', this.field, this.results);
    this.root.role = 'search';
    this.results.hidden = true;
    this.root.addEventListener('keydown', (event) => this.onKey(event));
    this.root.addEventListener('focusout', ({ relatedTarget }) => {
      if (!(relatedTarget instanceof Node && this.root.contains(relatedTarget))) this.results.hidden = true;
    });
    this.root.addEventListener('focusin', () => (this.results.hidden = this.answered !== this.text));
    // Safari gives a clicked button no focus, so the list would close before the click.
    this.results.addEventListener('mousedown', (event) => event.preventDefault());
  }

  focus(): void {
    this.field.focus();
  }

  show({ text, matches, total }: Extract<HostMessage, { type: 'matches' }>, scene: Scene | undefined): void {
    if (text !== this.text) return;
    this.answered = text;
    const columns = scene ? matchColumns(scene, text) : [];
    fill(
      this.results,
      ...this.section('Tables', matches, total),
      ...this.section('Columns in this picture', columns.slice(0, MAX_COLUMNS), columns.length),
      total + columns.length === 0 && element('p', 'muted', 'No table, and no column in this picture, has that name.'),
    );
    this.results.hidden = !this.root.matches(':focus-within');
    if (this.takesFirst) this.choices()[0]?.click();
    this.takesFirst = false;
  }

  private section(title: string, found: readonly { name: string; focus: GraphFocus }[], total: number): Child[] {
    if (total === 0) return [];
    const choose = (focus: GraphFocus): void => {
      this.reset();
      this.commands.goTo(focus);
    };
    return [
      element('h3', '', total > found.length ? `${title}: ${found.length} of ${total.toLocaleString('en')}` : title),
      ...found.map(({ name, focus }) => link(name, () => choose(focus))),
    ];
  }

  private ask(text: string): void {
    this.text = text;
    this.takesFirst = false;
    if (text === '') this.results.hidden = true;
    else this.commands.search(text);
  }

  private reset(): void {
    clearText(this.field);
    this.ask('');
  }

  private choices(): HTMLElement[] {
    return this.results.hidden ? [] : [...this.results.querySelectorAll('button')];
  }

  private onKey(event: KeyboardEvent): void {
    const stops = [this.field, ...this.choices()];
    const at = stops.findIndex((stop) => stop === event.target);
    if (event.key === 'ArrowDown') stops[at + 1]?.focus();
    else if (event.key === 'ArrowUp') stops[at - 1]?.focus();
    else if (event.key === 'Escape' && this.text !== '') {
      this.reset();
      this.focus();
    } else if (event.key === 'Enter' && at === 0) {
      if (this.answered === this.text) stops[1]?.click();
      else this.takesFirst = true;
    } else return;
    event.preventDefault();
  }
}
