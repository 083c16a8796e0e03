import { UserError } from '../../model/user-error';

const SIGN_IN = 'Check PGUSER, and PGPASSWORD or ~/.pgpass.';
const ADDRESS = 'Check that the server is running, and check PGHOST and PGPORT.';

/** By SQLSTATE or its class, or by Node's code. */
const CURES: Readonly<Record<string, string>> = {
  '22': "Write each value as its column's type needs, with dates as 2026-01-31.",
  '28': SIGN_IN,
  '28000': 'Check PGUSER and PGSSLMODE, and that the server admits this user from here.',
  '25006': 'Something that the query reads tries to write, which is never allowed.',
  '3D000': 'Check PGDATABASE.',
  '3F000': 'Check PGDATABASE.',
  '42501': "Ask the database's owner to grant this user SELECT on it, and USAGE on its schema.",
  '42P01': "Check PGDATABASE. For a name with no schema, set PGOPTIONS='-c search_path=SCHEMA'.",
  '42703': 'The files and the database disagree. Bring one into line with the other.',
  '42883': 'Check that the columns which are compared have matching types.',
  '57014': "Choose fewer rows, or raise the limit with PGOPTIONS='-c statement_timeout=0'.",
  ECONNREFUSED: ADDRESS,
  ENOENT: ADDRESS,
  ENOTFOUND: 'Check PGHOST.',
};

/** `doing` completes "Could not". */
export function explained(error: unknown, doing: string): UserError {
  const { code = '', message = '' } = error as { code?: string; message?: string };
  if (/password must be/.test(message)) return new UserError(`Could not ${doing}: it asks for a password. ${SIGN_IN}`);
  const other = /certificate|SSL/i.test(message)
    ? 'Check PGSSLMODE and PGSSLROOTCERT.'
    : /^[\dA-Z]{5}$/.test(code)
      ? `PostgreSQL's code for this is ${code}.`
      : ADDRESS;
  const cure = CURES[code] ?? CURES[code.slice(0, 2)] ?? other;
  return new UserError(`Could not ${doing}: ${(message || code).replace(/\.$/, '')}. ${cure}`);
}
