import { existsSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import ignore, { type Ignore } from 'ignore';
import { readContent } from './read-content';
import { findCommonGitFolder, findRepositoryTop } from './repository';

/** The patterns of one ignore file, and the way from its folder to the folder in hand: empty, or ending in `/`. */
interface Scope {
  readonly patterns: Ignore;
  readonly prefix: string;
}

/** What git ignores among the entries of one folder. */
export class GitIgnores {
  /** @param scopes The nearest first, since it has the last word. */
  private constructor(
    private readonly folder: string,
    private readonly scopes: readonly Scope[],
  ) {}

  static atRoot(root: string): GitIgnores {
    const alone = new GitIgnores(root, scopesIn(root, '.gitignore'));
    const top = findRepositoryTop(root);
    if (top === undefined) return alone;

    const excluded = scopesIn(findCommonGitFolder(top), 'info/exclude');
    let ignores = new GitIgnores(top, [...scopesIn(top, '.gitignore'), ...excluded]);
    for (const name of relative(top, root).split(sep).filter(Boolean)) {
      // Whoever opens an ignored folder wants its files, so the patterns above it no longer count.
      if (ignores.ignores(`${name}/`)) return alone;
      ignores = ignores.enter(name);
    }
    return ignores;
  }

  /** `entry` is a name in this folder, with `/` after that of a folder. */
  ignores(entry: string): boolean {
    for (const { patterns, prefix } of this.scopes) {
      const { ignored, unignored } = patterns.test(prefix + entry);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** The same for a subfolder that is not ignored. */
  enter(name: string): GitIgnores {
    const folder = join(this.folder, name);
    const inherited = this.scopes.map(({ patterns, prefix }) => scopeInside(patterns, `${prefix}${name}/`));
    return new GitIgnores(folder, [...scopesIn(folder, '.gitignore'), ...inherited]);
  }
}

/** Where a nearer file brought the folder back, these patterns must not go on ignoring all that it holds. */
function scopeInside(patterns: Ignore, prefix: string): Scope {
  if (!patterns.ignores(prefix)) return { patterns, prefix };
  const exception = `!/${prefix.replace(/[\\*?[\]]/g, '\\$&')}`;
  return { patterns: noPatterns().add(patterns).add(exception), prefix };
}

function scopesIn(folder: string, file: string): Scope[] {
  const content = existsSync(join(folder, file)) ? readContent(folder, file) : undefined;
  return typeof content === 'string' ? [{ patterns: noPatterns().add(content), prefix: '' }] : [];
}

function noPatterns(): Ignore {
  return ignore({ ignorecase: false, allowRelativePaths: true });
}
