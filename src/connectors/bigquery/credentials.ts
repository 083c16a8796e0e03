// Application default credentials. The file is found here, since the library's own search ends at a metadata server.
import { readFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { GoogleAuth } from 'google-auth-library';
import { z } from 'zod';
import { causeOf } from '../../host/io-error';
import { UserError } from '../../model/user-error';
import type { Environment } from '../core/http-address';
import { parsedJson } from '../core/http-error';

export interface Account {
  /** The one that runs the sync's queries, and pays for them. */
  readonly project: string;
  readonly credentials: () => Promise<Record<string, string>>;
}

const SIGN_IN = 'Run "gcloud auth application-default login", or name a file in GOOGLE_APPLICATION_CREDENTIALS.';
const SCOPES = ['https://www.googleapis.com/auth/bigquery'];
const TIMEOUT_MS = 30_000;
const FILE = z.looseObject({
  type: z.string(),
  project_id: z.string().optional(),
  quota_project_id: z.string().optional(),
});

export async function accountOf(env: Environment, signal: AbortSignal): Promise<Account> {
  const token = [env.GOOGLE_OAUTH_ACCESS_TOKEN, env.CLOUDSDK_AUTH_ACCESS_TOKEN].find(Boolean);
  if (token)
    return { project: projectOf(env), credentials: () => Promise.resolve({ authorization: `Bearer ${token}` }) };

  const path = env.GOOGLE_APPLICATION_CREDENTIALS || join(gcloudFolder(env), 'application_default_credentials.json');
  const text = await readFile(path, 'utf8').catch((error: unknown) => {
    throw new UserError(`Cannot read Google credentials from ${path}: ${causeOf(error)}. ${SIGN_IN}`);
  });
  // The library's own errors may quote the file or the request.
  try {
    const file = FILE.parse(parsedJson(text));
    const project = projectOf(env, file);
    const options = { transporterOptions: { timeout: TIMEOUT_MS, signal } };
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- It is deprecated for files from strangers. This is the user's own.
    const client = new GoogleAuth({ scopes: SCOPES, projectId: project, clientOptions: options }).fromJSON(
      file,
      options,
    );
    const credentials = async (): Promise<Record<string, string>> => {
      try {
        return Object.fromEntries(await client.getRequestHeaders());
      } catch {
        signal.throwIfAborted();
        throw new UserError(
          `Google gave no token for ${path}: it may have expired, or Google was not reached. ${SIGN_IN}`,
        );
      }
    };
    return { project, credentials };
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(`${path} is not a Google credentials file. ${SIGN_IN}`);
  }
}

function projectOf(env: Environment, file?: z.infer<typeof FILE>): string {
  const named = [env.GOOGLE_CLOUD_PROJECT, env.GCLOUD_PROJECT, env.CLOUDSDK_CORE_PROJECT];
  const project = [...named, file?.project_id, file?.quota_project_id].find(Boolean);
  if (!project)
    throw new UserError("Set GOOGLE_CLOUD_PROJECT to the project that runs the sync's queries and pays for them.");
  return project;
}

function gcloudFolder(env: Environment): string {
  const settings = process.platform === 'win32' ? env.APPDATA : undefined;
  return env.CLOUDSDK_CONFIG || join(settings ?? join(env.HOME || homedir(), '.config'), 'gcloud');
}
