import { URI } from 'vscode-uri';
import { getOrAdd } from '../model/collections';

/** For a URI from the client. Some write a network share as `file:////host/share`, which `URI.parse` refuses. */
export function parseUri(uri: string): URI {
  return URI.parse(uri.replace(/^file:\/{4,}/i, 'file://'));
}

/** One spelling for each document: clients differ on `C:` or `c%3A`, and on what they escape. */
export function canonicalUri(uri: string): string {
  return parseUri(uri).toString();
}

/** Converts between URIs and the paths that the service knows: relative to one folder, with `/`. */
export class FolderUris {
  private readonly folder: URI;
  private readonly prefix: string;
  private readonly uris = new Map<string, string>();

  constructor(
    folderUri: string,
    private readonly ignoreCase: boolean = process.platform === 'win32',
  ) {
    this.folder = URI.parse(canonicalUri(folderUri));
    this.prefix = this.folder.path.replace(/\/?$/, '/');
  }

  /** Undefined for anything outside the folder, which includes the same path in another scheme, such as `git:`. */
  pathOf(uri: string): string | undefined {
    const { scheme, authority, path } = URI.parse(canonicalUri(uri));
    if (scheme !== this.folder.scheme || authority !== this.folder.authority) return undefined;
    const start = path.slice(0, this.prefix.length);
    const inside = this.ignoreCase ? start.toLowerCase() === this.prefix.toLowerCase() : start === this.prefix;
    return inside ? path.slice(this.prefix.length) : undefined;
  }

  uriOf(path: string): string {
    return getOrAdd(this.uris, path, () => this.folder.with({ path: this.prefix + path }).toString());
  }
}
