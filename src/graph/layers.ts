import ignore from 'ignore';
import type { Config, LayerRule } from '../model/config';
import { type Layer, LAYERS } from '../model/layer';
import type { TableName } from '../model/table-name';

export interface LayerDecision {
  readonly layer: Layer | null;
  /** What decided it, to follow "by": `its schema's name`. */
  readonly reason: string | undefined;
}

export interface LayerClues {
  readonly name: TableName;
  /** Finds the `quality` table property, which is seldom needed. */
  readonly quality: () => string | undefined;
  /** The file that defines the table, or else the first that writes it. */
  readonly path: string | undefined;
}

type Matcher = (clues: LayerClues) => boolean;

/** Decides a table's layer. The first clue that names one wins, since clues often conflict. */
export class LayerRules {
  private readonly configured: readonly (readonly [Layer | null, Matcher])[];

  constructor(rules: Config['layers'] = {}) {
    const layers = ([...LAYERS, 'none'] as const).map(
      (layer) => [layer === 'none' ? null : layer, rules[layer] ?? {}] as const,
    );
    // A rule that names a table is more particular than one that names a folder.
    this.configured = [
      ...layers.flatMap(([layer, { tables }]) => (tables ? [[layer, tableMatcher(tables)] as const] : [])),
      ...layers.flatMap(([layer, { paths }]) => (paths ? [[layer, pathMatcher(paths)] as const] : [])),
    ];
  }

  decide(clues: LayerClues): LayerDecision {
    const configured = this.configured.find(([, matches]) => matches(clues));
    if (configured) return { layer: configured[0], reason: 'the configuration' };
    for (const [layer, reason] of candidates(clues)) if (layer) return { layer, reason };
    return { layer: null, reason: undefined };
  }
}

/** Of a table's sets of properties, those in force first. `quality` wins over a key such as `myPipeline.quality`. */
export function qualityIn(sets: readonly ReadonlyMap<string, string>[]): string | undefined {
  let prefixed: string | undefined;
  for (const properties of sets) {
    for (const [key, value] of properties) {
      if (key === 'quality') return value;
      if (key.endsWith('.quality')) prefixed ??= value;
    }
  }
  return prefixed;
}

function* candidates({ name, quality, path }: LayerClues): Generator<readonly [Layer | undefined, string]> {
  const [table = '', schema = '', catalog = ''] = name.parts.toReversed();
  yield [layerIn(schema), "its schema's name"];
  yield [layerIn(catalog), "its catalog's name"];
  const words = wordsOf(name.text.toLowerCase().endsWith(table) ? name.text.slice(-table.length) : table);
  yield [asLayer(words[0]), "its name's prefix"];
  yield [asLayer(words.at(-1)), "its name's suffix"];
  yield [asLayer(quality()?.toLowerCase()), 'its quality property'];
  const [file = '', ...folders] = path?.split('/').reverse() ?? [];
  for (const folder of folders) yield [layerIn(folder), `the folder ${folder}`];
  yield [layerIn(file), `the file name ${file}`];
}

/** A name that has two layers in it decides nothing, unless it goes from one `to` the other. */
function layerIn(name: string): Layer | undefined {
  if (asLayer(name)) return asLayer(name);
  const words = wordsOf(name);
  const layers = new Set(words.map(asLayer).filter((layer) => layer !== undefined));
  if (layers.size < 2) return [...layers][0];
  return words.includes('to') ? asLayer(words[words.lastIndexOf('to') + 1]) : undefined;
}

function wordsOf(name: string): string[] {
  return name.match(/\p{Lu}?\p{Ll}+|\p{Lu}+(?!\p{Ll})/gu)?.map((word) => word.toLowerCase()) ?? [];
}

function asLayer(word: string | undefined): Layer | undefined {
  return LAYERS.find((layer) => layer === word);
}

function tableMatcher(patterns: NonNullable<LayerRule['tables']>): Matcher {
  const pieces = patterns.map((pattern) => pattern.replaceAll('`', '').toLowerCase().split('*'));
  return ({ name }) => {
    const endings = name.parts.map((_, index) => name.parts.slice(index).join('.').toLowerCase());
    return pieces.some((pattern) => endings.some((ending) => matchesPieces(ending, pattern)));
  };
}

/** Whether the text is the pieces in order, with anything between them. No regular expression, so it cannot stall. */
function matchesPieces(text: string, [first = '', ...others]: readonly string[]): boolean {
  const last = others.pop();
  if (last === undefined) return text === first;
  let at = text.startsWith(first) ? first.length : Infinity;
  for (const piece of others)
    at = at <= text.length && text.includes(piece, at) ? text.indexOf(piece, at) + piece.length : Infinity;
  return at <= text.length - last.length && text.endsWith(last);
}

function pathMatcher(patterns: NonNullable<LayerRule['paths']>): Matcher {
  const matcher = ignore({ allowRelativePaths: true }).add(patterns);
  return ({ path }) => path !== undefined && matcher.ignores(path);
}
