// OAuth's client-credentials grant, for a service principal.
import { z } from 'zod';
import { HttpClient } from '../../core/http';
import type { Environment } from '../../core/http-address';
import type { Grant } from '../../core/grant';
import type { Settings } from './settings';

const reply = z.object({ access_token: z.string(), expires_in: z.coerce.number().default(0) });

export async function servicePrincipalGrant(settings: Settings, env: Environment, signal: AbortSignal): Promise<Grant> {
  const pair = `${settings.get('client_id') ?? ''}:${settings.get('client_secret') ?? ''}`;
  const cure = `Check ${settings.place('client_id')} and ${settings.place('client_secret')}; the secret may have expired.`;
  const client = new HttpClient({
    name: 'Databricks',
    address: settings.origin,
    env,
    signal,
    credentials: () => Promise.resolve({ authorization: `Basic ${Buffer.from(pair).toString('base64')}` }),
    cures: { 400: cure, 401: cure, 403: cure },
  });
  const form = { grant_type: 'client_credentials', scope: 'all-apis' };
  const granted = await client.json({ method: 'POST', path: '/oidc/v1/token', form, isRepeatable: true }, reply);
  return { token: granted.access_token, expiresAt: Date.now() + granted.expires_in * 1000 };
}
