import type { MappedText } from '../mapped-text';
import type { SqlWriter } from '../sql-writer';

export type PythonExports = ReadonlyMap<string, unknown>;

export class PythonReader {
  constructor(
    private readonly out: SqlWriter,
    readonly valueOf: (name: string) => string | undefined,
  ) {}

  read(code: MappedText): void {
    if (mayUseSpark(code.text)) this.out.gap(code, 'This Python was not followed.');
  }

  include(exports: PythonExports): void {
    void exports;
  }

  finish(): PythonExports {
    return new Map();
  }
}

export function mayUseSpark(text: string): boolean {
  return /spark|\bdlt\b/i.test(text);
}
