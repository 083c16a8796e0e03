// Stored evidence and exports are shared, so what names a person or holds a secret is taken out first.

const EMAIL = /[\p{L}\p{N}.+_'-]+(@|%40)[\p{L}\p{N}-]+(\.[\p{L}\p{N}-]+)+/gu;

/** Takes out e-mail addresses, and the developer's name that a bundle puts before a job's: `[dev jo_smith] Load`. */
export function withoutUserNames(name: string): string {
  return name
    .replace(/\[dev [^\]]*\]/g, '[dev]')
    .replace(EMAIL, '…')
    .trim();
}

/** Takes out `key:secret@`, whose secret may hold slashes, and a query such as a signature. A bare `?` is a pattern. */
export function pathWithoutSecrets(path: string): string {
  return path.replace(/^([\w+.-]+:\/\/)[^/:@]*:(?!\d+\/)[^@]*@/, '$1').replace(/\?[\w.-]+=.*$/s, '');
}

/** A home folder is named by an e-mail address. Azure's `container@account` only looks like one. */
export function pathWithoutUserNames(path: string): string {
  const [authority = ''] = /^[\w+.-]+:\/\/[^/]*/.exec(path) ?? [];
  return authority + path.slice(authority.length).replace(EMAIL, '…');
}
