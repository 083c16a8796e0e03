// The objects of a JSON list, of JSON lines or of a file with one, each as text, so that a bad one costs only itself.
import { createReadStream } from 'node:fs';
import { guessEncoding } from '../../host/decode';

/** `text` is undefined where the file has something that is no whole object. */
export interface Piece {
  readonly line: number;
  readonly text: string | undefined;
}

export async function* objectsIn(path: string): AsyncGenerator<Piece> {
  const splitter = new Splitter();
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    // JSON is UTF-8, but PowerShell saves a command's output as UTF-16.
    decoder ??= new TextDecoder(chunk.subarray(0, 4).includes(0) ? guessEncoding(chunk) : 'utf-8');
    yield* splitter.take(decoder.decode(chunk, { stream: true }));
  }
  yield* splitter.end();
}

class Splitter {
  private line = 1;
  private firstLine = 1;
  private lastBadLine = 0;
  private depth = 0;
  private openLists = 0;
  private isInString = false;
  private isEscaped = false;
  private previous = '';
  private held = '';

  take(chunk: string): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const char = chunk.charAt(at);
      if (char === '\n') {
        this.line++;
        this.isInString = this.isEscaped = false;
      } else if (this.isInString) {
        this.isInString = this.isEscaped || char !== '"';
        this.isEscaped = !this.isEscaped && char === '\\';
      } else if (char === '{') {
        // An object at the very start of a line is a new one, so the one before it was cut short.
        if (this.depth > 0 && this.previous === '\n') pieces.push(this.broken());
        if (this.depth++ === 0) [start, this.firstLine, this.held] = [at, this.line, ''];
      } else if (this.depth === 0) pieces.push(...this.between(char));
      else if (char === '"') this.isInString = true;
      else if (char === '}' && --this.depth === 0)
        pieces.push({ line: this.firstLine, text: this.held + chunk.slice(start, at + 1) });
      this.previous = char;
    }
    if (this.depth > 0) this.held += chunk.slice(start);
    return pieces;
  }

  end(): Piece[] {
    if (this.depth > 0) return [this.broken()];
    return this.openLists > 0 ? [{ line: this.line, text: undefined }] : [];
  }

  private broken(): Piece {
    this.depth = 0;
    return { line: this.firstLine, text: undefined };
  }

  private between(char: string): Piece[] {
    if (char === '[') this.openLists++;
    if (char === ']') this.openLists--;
    if (/[\s,[\]]/.test(char) || this.lastBadLine === this.line) return [];
    this.lastBadLine = this.line;
    return [{ line: this.line, text: undefined }];
  }
}
