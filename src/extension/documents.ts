import type { DocumentSelector } from 'vscode-languageclient/node';
import { SQL_ENDINGS } from '../model/sql-endings';
import { JUPYTER_NOTEBOOK } from '../protocol/cells';

const SQL_LANGUAGES = ['sql', 'jinja-sql', 'databricks-sql'];
const ENDINGS = [...SQL_ENDINGS.keys(), 'py', 'ipynb', 'lvdash.json', 'yml', 'yaml'];

function inAnyCase(ending: string): string {
  return ending.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);
}

/** No other scheme: the old side of a diff is not part of the workspace. */
export const DOCUMENTS: DocumentSelector = [
  ...['file', 'untitled'].flatMap((scheme) => [
    ...SQL_LANGUAGES.map((language) => ({ scheme, language })),
    { notebook: { notebookType: JUPYTER_NOTEBOOK, scheme }, language: '*' },
  ]),
  // By name, because other extensions give these files language ids of their own.
  ...ENDINGS.map((ending) => ({ scheme: 'file', pattern: `**/*.${inAnyCase(ending)}` })),
  { scheme: 'file', pattern: `**/seeds/**/*.${inAnyCase('csv')}` },
];
