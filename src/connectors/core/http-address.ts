// Where credentials may go, and by which way.
import { UserError } from '../../model/user-error';

export type Environment = Readonly<Record<string, string | undefined>>;

/** Plain http is for this machine alone. */
export function isPrivateChannel({ protocol, hostname }: URL): boolean {
  return protocol === 'https:' || (protocol === 'http:' && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname));
}

/** The proxy that the user's HTTPS_PROXY and NO_PROXY choose for an address. */
export function proxyFor({ protocol, hostname, port }: URL, env: Environment): URL | undefined {
  const proxy = [env.https_proxy, env.HTTPS_PROXY].find(Boolean);
  if (!proxy || protocol !== 'https:') return undefined;
  const names = [`.${hostname}`, `.${hostname}:${port || '443'}`];
  const isExempt = ([env.no_proxy, env.NO_PROXY].find(Boolean) ?? '')
    .toLowerCase()
    .split(/[\s,]+/)
    .some((entry) => entry === '*' || names.some((name) => name.endsWith(`.${entry.replace(/^\*?\./, '')}`)));
  if (isExempt) return undefined;
  const address = proxy.includes('://') ? proxy : `http://${proxy}`;
  if (!/^https?:/i.test(address) || !URL.canParse(address))
    throw new UserError('HTTPS_PROXY is not the address of an HTTP proxy. Write it as http://host:port.');
  return new URL(address);
}
