import { describe, expect, it } from 'vitest';
import { canonicalUri, FolderUris } from '../../src/server/uris';

describe('FolderUris', () => {
  it('takes every spelling of a Windows path for one file', () => {
    const uris = new FolderUris('file:///C:/Work/dwh', true);
    expect(uris.pathOf('file:///c%3A/Work/dwh/gold/a%20b.sql')).toBe('gold/a b.sql');
    expect(uris.pathOf('file:///C:/work/DWH/gold/a b.sql')).toBe('gold/a b.sql');
    expect(uris.uriOf('gold/a b.sql')).toBe(canonicalUri('file:///C:/Work/dwh/gold/a%20b.sql'));
  });

  it('tells network shares apart', () => {
    const uris = new FolderUris('file://NAS/share/dwh', true);
    expect(uris.pathOf('file://nas/share/dwh/a.sql')).toBe('a.sql');
    expect(uris.pathOf('file://other/share/dwh/a.sql')).toBeUndefined();
  });

  it('takes a share whose host is written in the path', () => {
    expect(new FolderUris('file:////NAS/share/dwh', true).pathOf('file://nas/share/dwh/a.sql')).toBe('a.sql');
    expect(canonicalUri('file://///nas/share/a.sql')).toBe('file://nas/share/a.sql');
  });

  it('works at the top of a drive', () => {
    expect(new FolderUris('file:///D:/', true).pathOf('file:///d%3A/a.sql')).toBe('a.sql');
  });

  it.each(['file:///dwh2/a.sql', 'file:///DWH/a.sql', 'git:/dwh/a.sql?HEAD', 'file:///dwh'])('leaves out %s', (uri) => {
    expect(new FolderUris('file:///dwh', false).pathOf(uri)).toBeUndefined();
  });

  it('keeps the characters that mean something in a URI', () => {
    const uris = new FolderUris('file:///dwh/', false);
    expect(uris.pathOf(uris.uriOf('a#b?/100%25.sql'))).toBe('a#b?/100%25.sql');
  });
});
