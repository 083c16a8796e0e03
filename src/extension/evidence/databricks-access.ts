import * as vscode from 'vscode';
import type { ProfileChoice } from '../../protocol/messages';
import type { LineageClient } from '../lineage-client';
import { withoutIcons } from '../literal-text';
import type { Invocation } from './command-line';

/** What the command line is given to reach a source. */
export type Access = Pick<Invocation, 'flags' | 'env'>;

export interface AccessChoice extends vscode.QuickPickItem {
  /** Asks for whatever else it needs. Undefined if the user gave up. */
  complete(): Promise<Access | undefined>;
}

type Setting = 'host' | 'httpPath';

interface SavedToken {
  readonly host: string;
  readonly token: string;
}

const SECTION = 'lineageLens.databricks';
const SECRET = 'databricks.token';

/** The ways to sign in to Databricks. Nothing here comes from the workspace. */
export class DatabricksAccess {
  constructor(
    private readonly server: LineageClient,
    private readonly secrets: vscode.SecretStorage,
  ) {}

  async choices(needsWarehouse: boolean): Promise<AccessChoice[]> {
    const profiles = await this.server.request('lineageLens/databricksProfiles', {});
    const saved = await this.savedToken();
    const { DATABRICKS_HOST: host } = process.env;
    const byVariables = (): Promise<Access | undefined> => withWarehouse(process.env, needsWarehouse);
    return [
      ...(saved
        ? [choice('$(key) The saved token', saved.host, () => withWarehouse(environmentOf(saved), needsWarehouse))]
        : []),
      ...profiles.map((profile) => profileChoice(profile, needsWarehouse)),
      ...(host ? [choice('$(symbol-variable) The DATABRICKS_ variables', host, byVariables)] : []),
      choice('$(edit) Type a token…', undefined, () => this.typeToken(needsWarehouse)),
    ];
  }

  async forgetToken(): Promise<void> {
    const hadOne = (await this.secrets.get(SECRET)) !== undefined;
    await this.secrets.delete(SECRET);
    void vscode.window.showInformationMessage(
      hadOne ? 'The token is forgotten here. It stays valid until you revoke it in Databricks.' : 'No token is saved.',
    );
  }

  /** A token is offered only for the host that it was typed for. */
  private async savedToken(): Promise<SavedToken | undefined> {
    const json = await this.secrets.get(SECRET);
    const saved = json === undefined ? undefined : (JSON.parse(json) as SavedToken);
    return saved && saved.host === originOf(userSetting('host') ?? '') ? saved : undefined;
  }

  private async typeToken(needsWarehouse: boolean): Promise<Access | undefined> {
    const address = await vscode.window.showInputBox({
      title: 'Databricks workspace',
      value: userSetting('host'),
      placeHolder: 'https://acme.cloud.databricks.com',
      ignoreFocusOut: true,
      validateInput: (text) => (originOf(text) ? undefined : "Give the workspace's https address."),
    });
    const host = originOf(address ?? '');
    if (host === undefined) return undefined;
    const token = await vscode.window.showInputBox({
      title: `Access token for ${host}`,
      prompt: "It is kept in the editor's secret storage, and sent to this host alone.",
      password: true,
      ignoreFocusOut: true,
      validateInput: (text) => (/^[!-~]+$/.test(text.trim()) ? undefined : 'Paste the token, with no spaces in it.'),
    });
    if (token === undefined) return undefined;
    const saved = { host, token: token.trim() };
    await this.secrets.store(SECRET, JSON.stringify(saved));
    await saveSetting('host', host);
    // The path that is set may be that of another host's warehouse.
    if (needsWarehouse && (await askForWarehouse()) === undefined) return undefined;
    return withWarehouse(environmentOf(saved), needsWarehouse);
  }
}

function choice(label: string, host: string | undefined, complete: AccessChoice['complete']): AccessChoice {
  return { label, description: host && withoutIcons(host), complete };
}

function profileChoice({ name, host, hasWarehouse }: ProfileChoice, needsWarehouse: boolean): AccessChoice {
  return choice(`$(account) Profile ${withoutIcons(name)}`, host, async () => {
    const access = await withWarehouse(process.env, needsWarehouse && !hasWarehouse);
    return access && { ...access, flags: [`--profile=${name}`] };
  });
}

/** No other variable of Databricks' stays, since one could name another host or another way to sign in. */
function environmentOf({ host, token }: SavedToken): NodeJS.ProcessEnv {
  const others = Object.entries(process.env).filter(([name]) => !/^DATABRICKS_/i.test(name));
  return { ...Object.fromEntries(others), DATABRICKS_HOST: host, DATABRICKS_TOKEN: token };
}

async function withWarehouse(env: NodeJS.ProcessEnv, isNeeded: boolean): Promise<Access | undefined> {
  if (!isNeeded || env.DATABRICKS_HTTP_PATH || env.DATABRICKS_WAREHOUSE_ID) return { env };
  const path = userSetting('httpPath') ?? (await askForWarehouse());
  return path === undefined ? undefined : { env: { ...env, DATABRICKS_HTTP_PATH: path } };
}

async function askForWarehouse(): Promise<string | undefined> {
  const typed = await vscode.window.showInputBox({
    title: "The SQL warehouse's HTTP path",
    prompt: "It is under the warehouse's Connection details.",
    value: userSetting('httpPath'),
    placeHolder: '/sql/1.0/warehouses/…',
    ignoreFocusOut: true,
    validateInput: (text) => (/^\/?[\w.-]+\/\S+$/.test(text.trim()) ? undefined : 'Give a path, with no host.'),
  });
  if (typed !== undefined) await saveSetting('httpPath', typed.trim());
  return typed?.trim();
}

function originOf(written: string): string | undefined {
  const address = written.includes('://') ? written.trim() : `https://${written.trim()}`;
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.protocol === 'https:' ? url.origin : undefined;
}

/** Never a workspace's or a folder's value. */
function userSetting(name: Setting): string | undefined {
  const value = vscode.workspace.getConfiguration(SECTION).inspect(name)?.globalValue;
  return typeof value === 'string' && value !== '' ? value : undefined;
}

async function saveSetting(name: Setting, value: string): Promise<void> {
  if (value !== userSetting(name))
    await vscode.workspace.getConfiguration(SECTION).update(name, value, vscode.ConfigurationTarget.Global);
}
