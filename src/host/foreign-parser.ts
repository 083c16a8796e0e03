import { createRequire } from 'node:module';
import type { ForeignParser } from '../model/dialect-name';
import type * as Bundle from './node-sql-parser';

let loaded: typeof Bundle | undefined;

/** node-sql-parser is large and seldom wanted, so it is a bundle of its own, which is read on first use. */
export const foreignParser: ForeignParser = (sql, dialect) => {
  loaded ??= createRequire(__filename)('./node-sql-parser.js') as typeof Bundle;
  return loaded.parseForeign(sql, dialect);
};
