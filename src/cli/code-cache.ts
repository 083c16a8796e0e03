// V8 loads a bundle's bytecode several times faster than it compiles the bundle's text.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { Script, type ScriptOptions } from 'node:vm';

type ModuleBody = (module: { exports: unknown }, require: NodeJS.Require, file: string, folder: string) => void;

/** As `require`. Under any other Node than the one that built it, the bundle is compiled as usual. */
export function requireCached(folder: string, name: string): unknown {
  const file = join(folder, name);
  const cachedData = existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined;
  const body = compile(file, { filename: file, cachedData }).runInThisContext() as ModuleBody;
  const module = { exports: {} };
  body(module, createRequire(file), file, folder);
  return module.exports;
}

/** For the build. V8 checks only the length of the text, so a cache must never outlive its bundle. */
export function writeCodeCache(folder: string, name: string): void {
  const file = join(folder, name);
  // A function is otherwise compiled when it is first called, and the cache would hold almost none.
  setFlagsFromString('--no-lazy');
  // The cache keeps the name that it is given, and must not tell of the builder's folders.
  const script = compile(file, { filename: name });
  setFlagsFromString('--lazy');
  writeFileSync(cacheOf(file), script.createCachedData());
}

function compile(file: string, options: ScriptOptions): Script {
  const text = `(function (module, require, __filename, __dirname) {\n${readFileSync(file, 'utf8')}\n})`;
  return new Script(text, { ...options, lineOffset: -1 });
}

function cacheOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
}
