// OAuth's client-credentials grant, for a service principal.
import { EnvHttpProxyAgent, fetch } from 'undici';
import { UserError } from '../../../model/user-error';
import { fieldsOf, type Grant } from './grant';
import type { Env } from './profiles';
import type { Settings } from './settings';

const TIMEOUT = 60_000;

export async function servicePrincipalGrant(settings: Settings, env: Env, signal: AbortSignal): Promise<Grant> {
  const { origin } = settings;
  const pair = `${settings.get('client_id') ?? ''}:${settings.get('client_secret') ?? ''}`;
  const dispatcher = new EnvHttpProxyAgent({
    httpsProxy: env.https_proxy ?? env.HTTPS_PROXY,
    noProxy: env.no_proxy ?? env.NO_PROXY,
  });
  const response = await fetch(`${origin}/oidc/v1/token`, {
    method: 'POST',
    headers: { authorization: `Basic ${Buffer.from(pair).toString('base64')}` },
    body: new URLSearchParams({ grant_type: 'client_credentials', scope: 'all-apis' }),
    redirect: 'manual',
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT)]),
    dispatcher,
  }).catch(() => {
    signal.throwIfAborted();
    throw new UserError(`Cannot reach ${origin} to sign in. Check ${settings.place('host')} and the network.`);
  });
  const { access_token: token, expires_in: seconds } = fieldsOf(await response.text());
  if (response.ok && typeof token === 'string') return { token, expiresAt: Date.now() + Number(seconds) * 1000 };
  throw new UserError(
    [400, 401, 403].includes(response.status)
      ? `${origin} refused the service principal. Check ${settings.place('client_id')} and ${settings.place('client_secret')}; the secret may have expired.`
      : `${origin} gave no token for the service principal (HTTP ${response.status}). Check ${settings.place('host')}, or try again later.`,
  );
}
