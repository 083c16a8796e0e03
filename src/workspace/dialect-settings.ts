import ignore, { type Ignore } from 'ignore';
import { type Config, CONFIG_FILE } from '../model/config';
import { ALL_DIALECT_NAMES, type DialectChoice, type DialectName, dialectSpelled } from '../model/dialect-name';
import { compareText } from '../model/text';
import { UserError } from '../model/user-error';

/** The dialects that the user has asked for. */
export class DialectSettings {
  readonly default: DialectChoice | undefined;
  /** Longest pattern first. */
  private readonly byPath: readonly { readonly matcher: Ignore; readonly choice: DialectChoice }[];

  /** Throws a UserError for a name that is no dialect's. */
  constructor({ dialect, dialects = {} }: Config) {
    this.default =
      dialect === undefined ? undefined : { name: known(dialect), reason: 'that is set as the default dialect' };
    this.byPath = Object.entries(dialects)
      .sort(([a], [b]) => b.length - a.length || compareText(a, b))
      .map(([pattern, name]) => ({
        matcher: ignore({ allowRelativePaths: true }).add(pattern.replace(/^\.\//, '/')),
        choice: { name: known(name), reason: `${CONFIG_FILE} sets that for ${pattern}` },
      }));
  }

  of(path: string): DialectChoice | undefined {
    return this.byPath.find(({ matcher }) => matcher.ignores(path))?.choice ?? this.default;
  }
}

function known(written: string): DialectName {
  const name = dialectSpelled(written);
  if (!name) throw new UserError(`There is no dialect "${written}". Choose from: ${ALL_DIALECT_NAMES.join(', ')}.`);
  return name;
}
