// The headers that sign a call to the SQL API in: an access token, an OAuth token, or a token signed with a key pair.
import { createHash, createPrivateKey, createPublicKey, type KeyObject, sign } from 'node:crypto';
import { UserError } from '../../model/user-error';
import type { Environment } from '../core/http-address';
import { type Connection, readUserFile } from './connection';

type Headers = Record<string, string>;

const ACCESS_TOKEN = 'PROGRAMMATIC_ACCESS_TOKEN';
const TOKEN_SECONDS = 600;

export function credentialsOf(connection: Connection, env: Environment): () => Headers {
  const authenticator = connection('authenticator')?.toUpperCase();
  const fromFile = (...keys: string[]): string | undefined => {
    const path = connection(...keys);
    return path && readUserFile(path, env).trim();
  };
  const isToken = authenticator === 'OAUTH' || authenticator === ACCESS_TOKEN;
  const pem = isToken ? undefined : (fromFile('private_key_file', 'private_key_path') ?? connection('private_key_raw'));
  if (pem !== undefined) {
    const key = keyOf(pem, connection('private_key_file_pwd', 'private_key_passphrase') ?? env.PRIVATE_KEY_PASSPHRASE);
    const [account, user] = [connection('account'), connection('user')];
    if (!account || !user) throw new UserError("A key pair needs the connection's account and user. Set both.");
    // A locator's region and cloud are no part of the name that is signed.
    const subject = `${account.replace(/\..*/, '')}.${user}`.toUpperCase();
    return () => bearer(signedToken(key, subject), 'KEYPAIR_JWT');
  }
  // Snowflake's tools take an access token in the place of a password. A real password is never sent.
  const password = connection('password');
  const inPassword = authenticator === ACCESS_TOKEN || /^eyJ[\w-]+\.[\w-]+\./.test(password ?? '');
  const token = connection('token') ?? fromFile('token_file_path') ?? (inPassword ? password : undefined);
  if (!token)
    throw new UserError(
      "Snowflake's SQL API takes a programmatic access token, an OAuth token or a key pair, and neither a password nor a browser sign-in. Set SNOWFLAKE_TOKEN, or give the connection a token or a private_key_file.",
    );
  return () => bearer(token, authenticator === 'OAUTH' ? 'OAUTH' : ACCESS_TOKEN);
}

function bearer(token: string, type: string): Headers {
  return { authorization: `Bearer ${token}`, 'x-snowflake-authorization-token-type': type };
}

function keyOf(key: string, passphrase = ''): KeyObject {
  try {
    return createPrivateKey({ key, passphrase });
  } catch {
    throw new UserError(
      'The private key for Snowflake cannot be opened. It must be PEM, and if it is encrypted, set PRIVATE_KEY_PASSPHRASE.',
    );
  }
}

function signedToken(key: KeyObject, sub: string): string {
  const publicKey = createPublicKey(key).export({ type: 'spki', format: 'der' });
  const iss = `${sub}.SHA256:${createHash('sha256').update(publicKey).digest('base64')}`;
  const iat = Math.floor(Date.now() / 1000);
  const text = [
    { alg: 'RS256', typ: 'JWT' },
    { iss, sub, iat, exp: iat + TOKEN_SECONDS },
  ]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${text}.${sign('sha256', Buffer.from(text), key).toString('base64url')}`;
}
