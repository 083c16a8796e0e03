// Signs in with the variables that node-oracledb's own examples use. Nothing here comes from a workspace.
import type { ConnectionAttributes } from 'oracledb';
import { listOf } from '../../model/text';
import { UserError } from '../../model/user-error';
import type { Sync } from '../core/connector';
import type { OracleSession } from './driver';
import { firstLineOf } from './live-rows';

const USER = 'NODE_ORACLEDB_USER';
const PASSWORD = 'NODE_ORACLEDB_PASSWORD';
const ADDRESS = 'NODE_ORACLEDB_CONNECTIONSTRING';
const WALLET = 'NODE_ORACLEDB_WALLET_LOCATION';
const CONNECT_SECONDS = 20;

const CURES: readonly (readonly [RegExp, string])[] = [
  [/ORA-(01017|28000|28001|01045)/, `Check ${USER} and ${PASSWORD}, and that the user is open and has CREATE SESSION.`],
  [/NJS-(516|517|520)/, `Set TNS_ADMIN to the folder of tnsnames.ora, or set ${ADDRESS} to host:port/service.`],
  [/NJS-(505|506|507|529)/, `Check ${WALLET} and NODE_ORACLEDB_WALLET_PASSWORD.`],
  [/NJS-(116|138|533)/, "The driver's Thin mode cannot reach this database. Export its views, and use --from."],
];

export async function openSession({ env, signal, options }: Sync): Promise<OracleSession> {
  if (options.profile !== undefined)
    throw new UserError(`Oracle has no profiles. Set ${ADDRESS}, which may be an alias in tnsnames.ora.`);
  const settings = settingsFrom(env);
  const { connect } = await import('./driver');
  return connect(settings, signal).catch((error: unknown) => {
    const cause = firstLineOf(error);
    const cure = CURES.find(([codes]) => codes.test(cause))?.[1];
    throw new UserError(
      `Could not connect to Oracle: ${cause}. ${cure ?? `Check ${ADDRESS}, and that the listener is running.`}`,
    );
  });
}

function settingsFrom(env: Sync['env']): ConnectionAttributes {
  const unset = [USER, PASSWORD, ADDRESS].filter((name) => !env[name]);
  if (unset.length > 0) throw new UserError(`Set ${listOf(unset)}, or give exported files with --from.`);
  // The driver would quote it in its error, password and all.
  if (/^[^(?]*@/.test(env[ADDRESS] ?? ''))
    throw new UserError(`Set ${ADDRESS} to host:port/service alone. The user and password have their own variables.`);
  return {
    user: env[USER],
    password: env[PASSWORD],
    connectString: env[ADDRESS],
    configDir: env.TNS_ADMIN,
    walletLocation: env[WALLET],
    walletPassword: env.NODE_ORACLEDB_WALLET_PASSWORD,
    connectTimeout: CONNECT_SECONDS,
  };
}
