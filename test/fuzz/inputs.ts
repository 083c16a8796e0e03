import fc from 'fast-check';

const AWKWARD = [
  ...'\'"`;()[]{}<>\n\r\t \\$#@:,.*=-/%&!?\0',
  ...'/* */ -- ${ $$ {{ }} {% %} {# """ 😀 \ud83d İ'.split(' '),
];
const PIECE = /\w+\s*|[^]/g;

/** Ways of spoiling these samples. */
export function spoilt(samples: readonly string[]) {
  const sample = fc.constantFrom(...samples);
  const at = fc.noBias(fc.nat());
  const word = fc.constantFrom(...new Set(samples.flatMap((text) => text.match(PIECE) ?? [])));
  const phrase = fc.tuple(sample, at, fc.integer({ min: 1, max: 6 })).map(([text, place, length]) => {
    const pieces = text.match(PIECE) ?? [];
    return pieces.slice(place % pieces.length, (place % pieces.length) + length).join('');
  });
  const piece = fc.oneof(fc.constantFrom(...AWKWARD), word, phrase);
  const edited = (text: string, [place, removed, added]: [number, number, string]) => {
    const pieces: string[] = text.match(PIECE) ?? [];
    pieces.splice(place % (pieces.length + 1), removed, added);
    return pieces.join('');
  };
  const edit = fc.tuple(at, fc.nat(3), fc.oneof(fc.constant(''), piece, piece));
  return {
    mutated: fc
      .tuple(sample, fc.array(edit, { minLength: 1, maxLength: 3 }))
      .map(([text, edits]) => edits.reduce(edited, text)),
    random: fc.oneof(
      fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join('')),
      fc.string({ unit: 'binary' }),
    ),
    /** One piece over and over, which finds deep recursion and whatever scans ahead from every place. */
    stretched: (length: number) =>
      fc
        .tuple(sample, at, piece)
        .map(([text, place, added]) => edited(text, [place, 0, added.repeat(length / added.length)])),
  };
}

export function beginningsOf(text: string): string[] {
  return Array.from({ length: text.length + 1 }, (_, length) => text.slice(0, length));
}
