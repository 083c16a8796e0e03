// The path of a file becomes a name in reports, so it must not bring a secret with it.
import type { Parser } from '../../parser';
import { stringConstant } from '../literals';

/** In these, what stands before the @ is a container. */
const AZURE_SCHEME = /^(?:abfs|wasb)s?:/i;

/** Without a user and password, and without a query, which may hold a signature. A lone `?` is a wildcard. */
export function withoutSecrets(address: string): string {
  const scheme = /^[\w+:-]+:\/\//.exec(address)?.[0];
  if (scheme === undefined) return address.replace(/^[^/@:]*:(?![\\/])[^@]*@/, '');
  const query = address.indexOf('?');
  const rest = address.slice(scheme.length, query >= 0 && address.includes('=', query) ? query : undefined);
  // A path may hold an @, and a password that nobody escaped may hold a slash.
  const user = rest.slice(0, rest.lastIndexOf('@') + 1);
  const isPlace = !user.includes(':') && (user.includes('/') || AZURE_SCHEME.test(scheme));
  return scheme + (isPlace ? rest : rest.slice(user.length));
}

export function addressConstant(p: Parser): string | undefined {
  const address = stringConstant(p);
  return address && withoutSecrets(address);
}
