// Gathers the licences of the packages whose code ends up in dist/.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { projectRoot } from './project.mjs';

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LEGAL_FILE = /^(?:licen[cs]e|copying|notice|third[-_]?party)/i;
const RULE = '='.repeat(80);

const folders = new Set();

/** Notes the packages that add code to a bundle, given esbuild's metafile. */
export function noteBundled({ outputs }) {
  for (const { inputs } of Object.values(outputs)) {
    for (const [path, { bytesInOutput }] of Object.entries(inputs)) {
      const folder = PACKAGE_FOLDER.exec(path)?.[0];
      if (folder && bytesInOutput > 0) folders.add(join(projectRoot, folder));
    }
  }
}

export function writeLicences() {
  const entries = [...new Set([...folders].map(entryFor))].sort();
  const heading = 'Lineage Lens includes the following packages, each under its own licence.';
  writeFileSync(join(projectRoot, 'dist/THIRD-PARTY-LICENSES.txt'), `${[heading, ...entries].join('\n\n')}\n`);
}

function entryFor(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').replaceAll('\r\n', '\n').trim();
  const { name, version, license = 'see below', author } = JSON.parse(read('package.json'));
  const files = readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? entry.name : []));
  const texts = files.filter((file) => LEGAL_FILE.test(file)).map(read);
  const readme = files.find((file) => /^readme/i.test(file));
  const text = texts.join('\n\n') || (readme && licenceSectionOf(read(readme))) || standardTerms(license, author);
  return `${RULE}\n${name} ${version} (${license})\n${RULE}\n\n${text}`;
}

/** Only if it has the terms, and not just their name. */
function licenceSectionOf(readme) {
  return /^(?:#+ *)?licen[cs]e\s*\n([^]*Permission [^]*)/im.exec(readme)?.[1];
}

function standardTerms(license, author) {
  const holder = (author?.name ?? author) || 'its authors';
  return `This package, by ${holder}, ships no licence text. It is under the standard ${license} licence.`;
}
