import { LAYERS } from '../../src/model/layer';
import { EXPRESSION_MARK, GAP_MARK, LITERAL_MARK } from '../state/wording';
import { element } from './dom';

/** The legend, and the line that says what the picture is based on. */
export class Footer {
  private readonly basis = element('p', 'basis');
  readonly root = element('footer', 'footer', legend(), this.basis);

  show(basis: string): void {
    this.root.hidden = false;
    this.basis.textContent = basis;
  }

  hide(): void {
    this.root.hidden = true;
  }
}

function legend(): HTMLElement {
  const list = element(
    'ul',
    'legend',
    ...LAYERS.map((layer) => entry(`swatch ${layer}`, '', layer)),
    entry('swatch external', '', 'external'),
    entry('swatch file', '', 'file'),
    entry('swatch query', '', 'query'),
    entry('line', '', 'value'),
    entry('line read', '', 'filter or join only'),
    entry('mark', EXPRESSION_MARK, 'computed'),
    entry('mark literal', LITERAL_MARK, 'hard-coded'),
    entry('mark gap', GAP_MARK, 'not fully analysed'),
  );
  list.ariaLabel = 'Legend';
  return list;
}

function entry(className: string, symbol: string, meaning: string): HTMLElement {
  return element('li', '', element('span', className, symbol), meaning);
}
