import { codeSpan } from '../../exporters/markdown-text';
import { locate, type Place, placeLabel } from '../../model/location';
import type { GraphFocus } from '../../model/graph-view';
import type { HoverLinks } from '../types';

/** Users' text stays text: nothing in it can become a link, an icon, a tag or a new line. */
export function escaped(text: string): string {
  return oneLine(text).replace(/[\\`*_{}[\]()<>#+!|~&$@]|:(?=\/)|(?<=^|www|^\d+)[-.=]/g, '\\$&');
}

export function code(text: string): string {
  return codeSpan(oneLine(text));
}

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ');
}

export class Linker {
  constructor(private readonly links: HoverLinks) {}

  to(text: string, place: Place | undefined): string {
    return place ? `[${escaped(text)}](${this.links.place(locate(place))})` : escaped(text);
  }

  /** `orders.sql:12` */
  line(place: Place): string {
    const location = locate(place);
    return this.to(placeLabel(location).slice(location.file.lastIndexOf('/') + 1), place);
  }

  graph(focus: GraphFocus | undefined): string[] {
    const target = focus && this.links.graph(focus);
    return target === undefined ? [] : [`[Show the graph](${target})`];
  }
}
