// Which folder may import which. Every folder may also import itself and src/model.
const analysis = {
  model: [],
  source: [],
  syntax: [],
  resolve: ['syntax'],
  graph: [],
  workspace: ['source', 'syntax', 'resolve', 'graph'],
  impact: ['workspace', 'graph'],
  rules: ['graph'],
  exporters: [],
  trace: [],
  service: ['source', 'syntax', 'workspace', 'graph', 'impact', 'rules', 'exporters'],
};
const outside = {
  connectors: ['host'],
  host: [],
  protocol: [],
  server: ['service', 'host', 'connectors', 'protocol'],
  cli: ['service', 'trace', 'host', 'connectors', 'server'],
  extension: ['protocol'],
};
const folders = { ...analysis, ...outside };

const within = (names) => `^src/(${names.join('|')})/`;
const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** A grammar is recursive, and so is the code that parses, resolves or follows it. */
const recursive = ['syntax', 'resolve', 'source/python'];

export default {
  forbidden: [
    ...Object.entries(folders).map(([folder, allowed]) =>
      forbid(
        `${folder}-imports`,
        { path: within([folder]) },
        { path: '^(src|webview|test|scripts)/', pathNot: within([folder, 'model', ...allowed]) },
      ),
    ),
    forbid('folder-has-a-rule', { path: '^src/', pathNot: within(Object.keys(folders)) }, {}),
    forbid(
      'webview-imports',
      { path: '^webview/' },
      { path: '^(src|test|scripts)/', pathNot: within(['protocol', 'model']) },
    ),
    forbid('cli-only-starts-server', { path: '^src/cli/' }, { path: '^src/server/', pathNot: '^src/server/start.ts$' }),
    forbid(
      'no-io-in-analysis-or-webview',
      { path: [within(Object.keys(analysis)), '^webview/'] },
      { dependencyTypes: ['core'] },
    ),
    forbid('only-extension-imports-vscode', { pathNot: '^src/extension/' }, { path: '^vscode$|/@types/vscode/' }),
    forbid('no-cycles', { pathNot: within(recursive) }, { circular: true }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
