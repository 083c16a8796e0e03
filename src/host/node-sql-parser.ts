import athena from 'node-sql-parser/build/athena';
import db2 from 'node-sql-parser/build/db2';
import flink from 'node-sql-parser/build/flinksql';
import hive from 'node-sql-parser/build/hive';
import redshift from 'node-sql-parser/build/redshift';
import sqlite from 'node-sql-parser/build/sqlite';
import transactsql from 'node-sql-parser/build/transactsql';
import trino from 'node-sql-parser/build/trino';
import type { ForeignParser } from '../model/dialect-name';

const GRAMMARS = { athena, db2, flink, hive, redshift, sqlite, transactsql, trino };

/** Athena is built on Trino, and each of their grammars has forms that the other lacks. */
export const parseForeign: ForeignParser = (sql, dialect) => {
  const result = parseIn(sql, dialect);
  if ('tree' in result || (dialect !== 'trino' && dialect !== 'athena')) return result;
  return parseIn(sql, dialect === 'trino' ? 'athena' : 'trino');
};

const parseIn: ForeignParser = (sql, dialect) => {
  try {
    const database = dialect === 'flink' ? 'flinksql' : dialect;
    return { tree: new GRAMMARS[dialect].Parser().astify(sql, { database }) };
  } catch (error) {
    // Its grammars' actions throw plain errors too, which have no place.
    const { location } = error as { readonly location?: { readonly start: { readonly offset: number } } };
    return { failedAt: location?.start.offset ?? 0 };
  }
};
