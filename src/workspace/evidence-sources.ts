import type { EvidenceSources } from '../graph/evidence/evidence';
import { caseless } from '../graph/evidence/names';
import { SyncedEvidence } from '../graph/evidence/synced';
import type { Config } from '../model/config';
import type { StoredEvidence } from '../model/evidence';
import type { Gap } from '../model/gap';
import { tableNamed } from '../model/table-name';
import { PlainSource } from '../source/plain-source';
import { DEFAULT_DIALECT } from '../syntax/dialects';
import { parseName } from '../syntax/parse';

export function evidenceSources(config: Config, stored: StoredEvidence): EvidenceSources {
  const defaults = [config.defaultCatalog, config.defaultSchema];
  return {
    synced: new SyncedEvidence(stored, config),
    manual: config.edges ?? [],
    readName(text) {
      const written = parseName(text, DEFAULT_DIALECT) ?? text.split('.').map(caseless);
      const missing = defaults.slice(0, Math.max(0, 3 - written.length));
      const known = missing
        .slice(missing.lastIndexOf(undefined) + 1)
        .flatMap((part) => (part === undefined ? [] : caseless(part)));
      return { written, qualified: tableNamed([...known, ...written]) };
    },
  };
}

/** Evidence that could not be read may hide any lineage, as a file of code may. */
export function unreadableGap({ path, message }: StoredEvidence['unreadable'][number]): Gap {
  const top = { start: 0, end: 0 };
  return { kind: 'unreadable', message, source: new PlainSource(path, ''), ...top, statement: top };
}
