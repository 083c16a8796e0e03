// The host's own code under Windows' rules for paths. The disk is a temporary folder that stands for a drive or share.
import { expect, test, vi } from 'vitest';
import { FileFilter } from '../../src/host/file-filter';
import { readContent } from '../../src/host/read-content';
import { findCommonGitFolder } from '../../src/host/repository';

const { win32, volume } = await vi.hoisted(async () => {
  const { win32 } = await vi.importActual<typeof import('node:path')>('node:path');
  return { win32, volume: { top: '', folder: '' } };
});

vi.mock('node:path', () => win32);
vi.mock('node:fs', async (original) => {
  const onDisk = (path: string): string => {
    const full = win32.normalize(path);
    const { root } = win32.parse(full);
    const folder = root.toLowerCase() === volume.top.toLowerCase() ? volume.folder : `${volume.folder}/no-such-volume`;
    return `${folder}/${full.slice(root.length).replaceAll('\\', '/')}`;
  };
  const fs = await original<typeof import('node:fs')>();
  const calls = Object.entries(fs).filter(([name]) => name.endsWith('Sync')) as [
    string,
    (...args: unknown[]) => unknown,
  ][];
  const translated = calls.map(([name, call]) => [
    name,
    (first: unknown, ...rest: unknown[]) => call(typeof first === 'string' ? onDisk(first) : first, ...rest),
  ]);
  const realpathSync = (path: string) => fs.realpathSync(onDisk(path)) && win32.resolve(path);
  return { ...fs, ...Object.fromEntries(translated), realpathSync };
});

const fs = await vi.importActual<typeof import('node:fs')>('node:fs');
const KINDS = {
  isAnalysable: (path: string) => path.endsWith('.sql'),
  isSupport: () => false,
  isDbtArtifact: () => false,
};

const FILES = {
  '.git': 'gitdir: store/git\r\n',
  'store/git/info/exclude': 'mine.sql\r\n',
  '.gitignore': '/my dwh/gold/draft.sql\r\n',
  'my dwh/gold/sale.sql': 'SELECT 1',
  'my dwh/gold/draft.sql': '',
  'my dwh/mine.sql': '',
  'my dwh/old/sale.sql': '',
};

test.skipIf(process.platform === 'win32').for([
  ['C:\\', 'C:\\my dwh'],
  ['C:\\', 'c:/my dwh/'],
  ['\\\\nas\\share\\', '\\\\NAS\\share\\my dwh'],
] as const)(
  'on %s, the folder %s has paths with / and obeys the ignore files above it',
  async ([top, root], context) => {
    const { tmpdir } = await import('node:os');
    Object.assign(volume, { top, folder: fs.mkdtempSync(`${tmpdir()}/lineage-lens-`) });
    context.onTestFinished(() => fs.rmSync(volume.folder, { recursive: true }));
    for (const [path, text] of Object.entries(FILES)) {
      fs.mkdirSync(`${volume.folder}/${win32.dirname(path)}`, { recursive: true });
      fs.writeFileSync(`${volume.folder}/${path}`, text);
    }

    const filter = new FileFilter(root, { exclude: ['/old/'] }, KINDS);
    expect(filter.accepts('gold/sale.sql')).toBe(true);
    expect(filter.accepts('gold/draft.sql')).toBe(false);
    expect(filter.list()).toEqual(['gold/sale.sql']);
    expect(readContent(root, 'gold/sale.sql')).toBe('SELECT 1');
    expect(findCommonGitFolder(top)).toBe(`${top}store\\git`);
    expect(new FileFilter(top, {}, KINDS).list()).toEqual(['my dwh/gold/sale.sql', 'my dwh/old/sale.sql']);
  },
);
