// V8 loads a bundle's bytecode several times faster than it compiles the bundle's text.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { Script, type ScriptOptions } from 'node:vm';

type ModuleBody = (module: { exports: unknown }, require: NodeJS.Require, file: string, folder: string) => void;

/** As `require`. Under any other Node than the one that built it, the bundle is compiled as usual. */
export function requireCached(folder: string, name: string): unknown {
  const file = join(folder, name);
  const cachedData = existsSync(cacheOf(file)) ? readFileSync(cacheOf(file)) : undefined;
  return exportsOf(compile(file, { filename: file, cachedData }), file);
}

/**
 * For the build. The cache holds the functions that `rehearse` calls, since all of them take twice as long to load.
 * V8 checks only the length of the text, so a cache must never outlive its bundle.
 */
export async function writeCodeCache(
  folder: string,
  name: string,
  rehearse: (exports: unknown) => Promise<void>,
): Promise<void> {
  const file = join(folder, name);
  // The cache keeps the name that it is given, and must not tell of the builder's folders.
  const script = compile(file, { filename: name });
  await rehearse(exportsOf(script, file));
  writeFileSync(cacheOf(file), script.createCachedData());
}

function exportsOf(script: Script, file: string): unknown {
  const module = { exports: {} };
  (script.runInThisContext() as ModuleBody)(module, createRequire(file), file, dirname(file));
  return module.exports;
}

function compile(file: string, options: ScriptOptions): Script {
  const text = `(function (module, require, __filename, __dirname) {\n${readFileSync(file, 'utf8')}\n})`;
  return new Script(text, { ...options, lineOffset: -1 });
}

function cacheOf(file: string): string {
  return `${file}.${process.version}-${process.platform}-${process.arch}.cache`;
}
