// The ways in which services cut a list into pages. Items come as their pages do, so a failure loses none before it.
import type { ZodType } from 'zod';
import type { HttpClient, HttpRequest } from './http';
import { HttpError } from './http-error';

interface Page<Item> {
  readonly items: readonly Item[];
}

/** A service may filter a page down to nothing and still have more, but not for ever. */
const MAX_EMPTY_PAGES = 1000;

/** By a token or cursor, in the query or the body. The first page is read with none. An empty one ends the list. */
export async function* byToken<Item>(
  client: HttpClient,
  read: (token: string | undefined) => Promise<Page<Item> & { readonly next?: string | null }>,
): AsyncGenerator<Item> {
  const used = new Set<string>();
  let token: string | undefined;
  let emptyPages = 0;
  for (;;) {
    const { items, next } = await read(token);
    yield* items;
    if (!next) return;
    emptyPages = items.length > 0 ? 0 : emptyPages + 1;
    if (used.has(next)) throw endless(client, 'pointed to a page that it had already given');
    if (emptyPages >= MAX_EMPTY_PAGES) throw endless(client, 'gave nothing but empty pages');
    used.add(next);
    token = next;
  }
}

/** By position. Where a service says neither `hasMore` nor `total`, only an empty page ends the list. */
export function byOffset<Item>(
  client: HttpClient,
  size: number,
  read: (offset: number, size: number) => Promise<Page<Item> & { readonly hasMore?: boolean; readonly total?: number }>,
): AsyncGenerator<Item> {
  let previous = '';
  return byToken(client, async (token = '0') => {
    const { items, hasMore, total } = await read(Number(token), size);
    const content = JSON.stringify(items);
    if (items.length > 0 && content === previous) throw endless(client, 'gave the same page twice');
    previous = content;
    // A service may give fewer than it was asked for, so a step of `size` could skip some.
    const next = Number(token) + (items.length || size);
    const goesOn = hasMore ?? (total === undefined ? items.length > 0 : next < total);
    return { items, next: goesOn ? String(next) : undefined };
  });
}

/** By a header that holds the next page's address: `X-Next-Page`, or `Link` with `rel="next"`. */
export function byHeader<Item>(
  client: HttpClient,
  header: string,
  request: HttpRequest,
  shape: ZodType<readonly Item[]>,
): AsyncGenerator<Item> {
  return byToken(client, async (path) => {
    const { body, headers, url } = await client.reply(path ? { ...request, path, query: {} } : request, shape);
    const value = headers.get(header) ?? '';
    const next = header.toLowerCase() === 'link' ? /<([^>]*)>[^,]*;\s*rel="?next\b/.exec(value)?.[1] : value;
    if (next && !URL.canParse(next, url.href)) throw endless(client, 'gave no valid address for its next page');
    return { items: body, next: next && new URL(next, url).href };
  });
}

export async function allOf<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

function endless({ name }: HttpClient, fault: string): HttpError {
  return new HttpError(`${name} ${fault}, so a list could not be read to its end. Try again later.`);
}
