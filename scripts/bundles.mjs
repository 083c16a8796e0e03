// What goes into dist/, and how each file is bundled.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import * as esbuild from 'esbuild';
import { cachedModule, removeCodeCaches, writeCodeCache } from './code-cache.mjs';
import { indexArraysPlugin } from './index-arrays.mjs';
import { noteBundled, writeLicences } from './licences.mjs';
import { projectRoot } from './project.mjs';

const common = { absWorkingDir: projectRoot, bundle: true, sourcemap: 'linked', logLevel: 'warning' };
// Its main file is UMD, which hides its own imports from a bundler.
const alias = { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' };
const forNode = { ...common, platform: 'node', format: 'cjs', target: 'node20', external: ['vscode'], alias };
const forBrowser = { ...common, platform: 'browser', target: 'es2022', minify: true };

/**
 * Node parses the whole of a file before it runs any of it, so the heavy modules that the command line seldom imports
 * are files of their own. Each has its own copy of the code that it shares, so only plain data may pass between them.
 */
const cliParts = {
  'src/host/validate-config.ts': 'cli-config.js',
  'src/server/start.ts': 'cli-lsp.js',
  'src/cli/commands/trace-answer.ts': 'cli-trace.js',
  'src/connectors/postgres/session.ts': 'postgres.js',
  'src/host/evidence/schema.ts': 'cli-evidence-schema.js',
  'src/host/evidence/write.ts': 'cli-evidence-write.js',
  'src/service/export/formats.ts': 'cli-exports.js',
  'src/service/exhibit/formats.ts': 'cli-exhibit.js',
  'src/connectors/databricks/rest/exhibit-lineage.ts': 'cli-lineage-api.js',
  'src/connectors/catalogs/index.ts': 'sync-catalogs.js',
  'src/connectors/openlineage/index.ts': 'sync-openlineage.js',
  'src/connectors/databricks/index.ts': 'sync-databricks.js',
  'src/connectors/snowflake/index.ts': 'sync-snowflake.js',
  'src/connectors/bigquery/index.ts': 'sync-bigquery.js',
  'src/connectors/oracle/index.ts': 'sync-oracle.js',
  'src/connectors/postgres/sync.ts': 'sync-postgres.js',
  'src/connectors/databricks/rest/publish/index.ts': 'publish-databricks.js',
};

const drivers = {
  'src/connectors/catalogs/purview/entra.ts': 'entra.js',
  'src/connectors/databricks/sql/driver.ts': 'databricks-sql.js',
  'src/connectors/oracle/driver.ts': 'oracledb.js',
};

/** Libraries that the analysis requires on first use, and that most workspaces never need. */
const lazyLibraries = { yaml: 'yaml.js', re2js: 're2.js', '@lezer/python': 'python-parser.js' };

const loadLibrariesOnDemand = {
  name: 'load-libraries-on-demand',
  setup(build) {
    build.onResolve({ filter: /^[^.]/ }, ({ path }) =>
      Object.hasOwn(lazyLibraries, path) ? { path: `./${lazyLibraries[path]}`, external: true } : undefined,
    );
  },
};

const commandsFile = 'cli-commands.js';
const commands = { 'src/cli/commands/index.ts': commandsFile };

const loadCliPartsOnDemand = {
  name: 'load-cli-parts-on-demand',
  setup(build) {
    const files = new Map(
      Object.entries({ ...commands, ...cliParts, ...drivers }).map(([entry, file]) => [join(projectRoot, entry), file]),
    );
    build.onResolve({ filter: /^\./ }, ({ kind, resolveDir, path }) => {
      const file =
        kind === 'dynamic-import' &&
        (files.get(join(resolveDir, `${path}.ts`)) ?? files.get(join(resolveDir, path, 'index.ts')));
      if (file === commandsFile) return { path: file, namespace: 'cached' };
      return file ? { path: `./${file}`, external: true } : undefined;
    });
    build.onLoad({ filter: /./, namespace: 'cached' }, ({ path }) => cachedModule(path));
  },
};

/** The page starts its layout worker from a blob, since an exported page has no second file to fetch. */
const inlineLayoutWorker = {
  name: 'inline-layout-worker',
  setup(build) {
    build.onResolve({ filter: /^inline:layout-worker$/ }, ({ path }) => ({ path, namespace: 'inline' }));
    build.onLoad({ filter: /./, namespace: 'inline' }, async () => {
      const { outputFiles, metafile } = await esbuild.build({
        ...forBrowser,
        entryPoints: ['webview/layout/worker.ts'],
        format: 'iife',
        sourcemap: false,
        write: false,
        metafile: true,
      });
      noteBundled(metafile);
      const watchFiles = Object.keys(metafile.inputs).map((file) => join(projectRoot, file));
      return { contents: outputFiles[0].text, loader: 'text', watchFiles };
    });
  },
};

/** The graph panel's script and stylesheet. */
export const pageBundles = [
  {
    ...forBrowser,
    entryPoints: ['webview/main.ts'],
    outfile: 'dist/webview.js',
    format: 'iife',
    plugins: [inlineLayoutWorker],
  },
  { ...forBrowser, entryPoints: ['webview/styles.css'], outfile: 'dist/webview.css' },
];

const forCli = {
  ...forNode,
  plugins: [loadCliPartsOnDemand],
  // Turns import() into require(), which spares starting Node's module loader.
  supported: { 'dynamic-import': false },
};

/** Quicker for Node to read. Names are kept, so a stack trace still says where. */
const compact = { minifyWhitespace: true, minifySyntax: true };

const bundles = [
  {
    ...forCli,
    entryPoints: ['src/cli/main.ts'],
    outfile: 'dist/cli.js',
    banner: { js: '#!/usr/bin/env node' },
    ...compact,
  },
  ...Object.entries(commands).map(([entry, file]) => ({
    ...forCli,
    ...compact,
    entryPoints: [entry],
    outfile: `dist/${file}`,
    plugins: [loadCliPartsOnDemand, loadLibrariesOnDemand],
  })),
  ...Object.entries(lazyLibraries).map(([library, file]) => ({
    ...forNode,
    entryPoints: [library],
    outfile: `dist/${file}`,
    minify: true,
    sourcemap: false,
  })),
  ...Object.entries(cliParts).map(([entry, file]) => ({
    ...forCli,
    entryPoints: [entry],
    outfile: `dist/${file}`,
    // Most of a connector is its libraries.
    minify: file.startsWith('sync-'),
  })),
  ...Object.entries(drivers).map(([entry, file]) => ({
    ...forNode,
    entryPoints: [entry],
    outfile: `dist/${file}`,
    // Their native parts are optional, and without them one package suits every platform.
    external: ['lz4-napi', '@databricks/databricks-sql-kernel-*', '*.node'],
    // Thrift calls `new Buffer()`. Node warns of that unless the caller is under node_modules, which a bundle is not.
    banner: { js: 'process.noDeprecation = true;' },
    minify: true,
    sourcemap: false,
  })),
  {
    ...forNode,
    entryPoints: ['src/host/node-sql-parser.ts'],
    outfile: 'dist/node-sql-parser.js',
    minify: true,
    sourcemap: false,
  },
  { ...forNode, entryPoints: ['src/server/main.ts'], outfile: 'dist/server.js' },
  { ...forNode, ...compact, entryPoints: ['src/extension/extension.ts'], outfile: 'dist/extension.js' },
  ...pageBundles,
];

/** The bundles that analyse a workspace. */
const analysing = new Set([`dist/${commandsFile}`, 'dist/cli-lsp.js', 'dist/server.js']);

/** Writes every bundle that builds, and returns the paths of those that do not. esbuild prints the errors. */
export async function buildAll() {
  removeCodeCaches();
  const indexArrays = indexArraysPlugin();
  const results = await Promise.allSettled(
    bundles.map(async (options) => {
      const plugins = [...(options.plugins ?? []), ...(analysing.has(options.outfile) ? [indexArrays] : [])];
      noteBundled((await esbuild.build({ ...options, plugins, metafile: true })).metafile);
    }),
  );
  writeLicences();
  const failed = bundles.filter((_, index) => results[index].status === 'rejected').map(({ outfile }) => outfile);
  // An older copy would let tests pass on code that no longer builds.
  await Promise.all(failed.map((outfile) => rm(join(projectRoot, outfile), { force: true })));
  if (failed.length === 0) writeCodeCache(commandsFile);
  return failed;
}

export async function watchAll() {
  removeCodeCaches();
  for (const options of bundles) {
    const context = await esbuild.context({ ...options, logLevel: 'info' });
    await context.watch();
  }
}
