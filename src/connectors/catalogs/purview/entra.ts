// Signs in to Microsoft Entra. The library's default chain is not used, since it probes for a managed identity.
import {
  AzureCliCredential,
  ClientCertificateCredential,
  ClientSecretCredential,
  type TokenCredential,
} from '@azure/identity';
import { UserError } from '../../../model/user-error';
import type { Grant } from '../../core/grant';
import type { Environment } from '../../core/http-address';
import { required } from '../settings';

const SCOPE = 'https://purview.azure.net/.default';
const CLI_TIMEOUT_MS = 60_000;

export function entraSignIn(env: Environment, abortSignal: AbortSignal): () => Promise<Grant> {
  const { credential, cure } = signInOf(env);
  return async () => {
    let code: string | undefined;
    try {
      const issued = await credential().getToken(SCOPE, { abortSignal });
      if (issued) return { token: issued.token, expiresAt: issued.expiresOnTimestamp };
    } catch (error) {
      abortSignal.throwIfAborted();
      // The rest of its message may name a user or quote a secret.
      code = /AADSTS\d+/.exec(String(error))?.[0];
    }
    throw new UserError(`Could not sign in to Microsoft Entra${code ? ` (${code})` : ''}. ${cure}`);
  };
}

function signInOf(env: Environment): { readonly credential: () => TokenCredential; readonly cure: string } {
  const { AZURE_CLIENT_SECRET: secret, AZURE_CLIENT_CERTIFICATE_PATH: certificatePath = '' } = env;
  if (!secret && !certificatePath)
    return {
      credential: () => new AzureCliCredential({ tenantId: env.AZURE_TENANT_ID, processTimeoutInMs: CLI_TIMEOUT_MS }),
      cure: 'Run "az login", or set AZURE_TENANT_ID, AZURE_CLIENT_ID and AZURE_CLIENT_SECRET.',
    };
  const tenant = required(env, 'AZURE_TENANT_ID', "the id of the service principal's tenant");
  const client = required(env, 'AZURE_CLIENT_ID', "the service principal's application id");
  // The authority is the user's own choice, so no other host is asked about it.
  const options = { authorityHost: env.AZURE_AUTHORITY_HOST, disableInstanceDiscovery: true };
  const certificate = { certificatePath, certificatePassword: env.AZURE_CLIENT_CERTIFICATE_PASSWORD };
  return {
    credential: () =>
      secret
        ? new ClientSecretCredential(tenant, client, secret, options)
        : new ClientCertificateCredential(tenant, client, certificate, options),
    cure: `Check AZURE_TENANT_ID, AZURE_CLIENT_ID, ${secret ? 'AZURE_CLIENT_SECRET' : 'AZURE_CLIENT_CERTIFICATE_PATH'} and your network.`,
  };
}
