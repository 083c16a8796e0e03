import { shorten } from '../../model/text';
import { UserError } from '../../model/user-error';

export interface HttpFailure {
  /** Undefined when no reply came, or when the fault is in a reply that succeeded. */
  readonly status?: number;
  /** The service's own name for the error: `PERMISSION_DENIED`. */
  readonly code?: string;
  /** The service's own words, with no secret. They may name a user, so they can be shown but not stored. */
  readonly said?: string;
  /** Whether the same call may succeed later. */
  readonly isPassing?: boolean;
  readonly retryAfterMs?: number;
}

/** Its message holds no secret, no query string and none of the service's prose, so it can be stored. */
export class HttpError extends UserError {
  constructor(
    message: string,
    readonly failure: HttpFailure = {},
  ) {
    super(message);
  }
}

/** The status with which a service turned a call down. Undefined for any other error. */
export function statusOf(error: unknown): number | undefined {
  return error instanceof HttpError ? error.failure.status : undefined;
}

/** Whether the failure is about the one thing that was asked for, so that calls about others may still succeed. */
export function concernsOneObject(error: unknown): error is HttpError {
  return [400, 403, 404, 409, 410, 422].includes(statusOf(error) ?? 0);
}

const MAX_SAID = 300;

/** What the body of a refusal says, in the places where the services that we call put it. */
export function wordsOf(body: string, secrets: readonly string[]): Pick<HttpFailure, 'code' | 'said'> {
  const reply = objectOf(parsedJson(body));
  const fields = { ...reply, ...objectOf(reply.error) };
  const first = (...keys: string[]): string | undefined => {
    const text = keys.map((key) => fields[key]).find((value) => typeof value === 'string');
    return text && secrets.reduce((rest, secret) => rest.replaceAll(secret, '[secret]'), text);
  };
  const code = first('error_code', 'errorCode', 'code', 'status', 'error');
  const said = first('message', 'errorMessage', 'error_description', 'detail');
  return {
    code: code && /^[\w-]{1,60}$/.test(code) ? code : undefined,
    said: said && shorten(said.replace(/\s+/g, ' ').trim(), MAX_SAID),
  };
}

/** Undefined for text that is not JSON. The parser's own error would quote the text. */
export function parsedJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function objectOf(value: unknown): Readonly<Record<string, unknown>> {
  return typeof value === 'object' && value !== null ? (value as Record<string, unknown>) : {};
}

/** Every form in which a service might quote these header values back, the longest first. */
export function secretsIn(values: readonly string[]): string[] {
  const forms = values.flatMap((value) => {
    const [, scheme, rest = value] = /^(\w+) (.+)$/.exec(value) ?? [];
    const pair = scheme === 'Basic' ? Buffer.from(rest, 'base64').toString() : '';
    return [value, rest, encodeURIComponent(rest), pair.slice(pair.indexOf(':') + 1)];
  });
  return forms.filter(Boolean).sort((a, b) => b.length - a.length);
}

export function cureForStatus(status: number): string {
  if (status === 401) return 'The credentials are wrong or have expired: sign in again.';
  if (status === 403) return 'Ask an administrator for access.';
  if (status === 404) return 'Check the host, and that the object or feature exists there.';
  if (status === 429) return 'It is limiting the rate of calls: try again later.';
  if (status === 408 || (status >= 500 && status !== 501)) return 'Try again later.';
  return 'Check that the host is right, and that Lineage Lens is up to date.';
}

/** The failure of a connection, by its code alone: the messages of the layers below may quote a header. */
export function connectionError(service: string, host: string, error: unknown): HttpError {
  let code = '';
  for (let cause = error; cause instanceof Error; cause = cause.cause) {
    if ('code' in cause && typeof cause.code === 'string') code = cause.code;
  }
  const cure = /CERT|SIGNATURE|ISSUER/.test(code)
    ? "Its certificate is not trusted. If your organisation signs it, name the signer's file in NODE_EXTRA_CA_CERTS."
    : 'Check the host, your network or VPN, and HTTPS_PROXY.';
  return new HttpError(`Could not reach ${service} at ${host}${code && ` (${code})`}. ${cure}`, {
    isPassing: /^(ECONNRESET|EPIPE|ETIMEDOUT|EAI_AGAIN|UND_ERR_(SOCKET|\w+_TIMEOUT))$/.test(code),
  });
}
