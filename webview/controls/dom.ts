export type Child = Node | string | false | undefined;

/** Strings become text nodes, so a name or an expression is never read as HTML. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  if (className) created.className = className;
  fill(created, ...children);
  return created;
}

export function fill(parent: HTMLElement, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
}

/** A button that looks like a link. `key` lets `refill` find it again. */
export function link(text: string, onClick: () => void, key = text): HTMLButtonElement {
  const button = element('button', 'link', text);
  button.dataset.key = key;
  button.addEventListener('click', onClick);
  return button;
}

/** Replaces the content, and leaves the scroll position and the keyboard where they were. */
export function refill(parent: HTMLElement, ...children: Child[]): void {
  const { activeElement } = document;
  const active = activeElement instanceof HTMLElement && parent.contains(activeElement) ? activeElement : undefined;
  const { scrollTop } = parent;
  fill(parent, ...children);
  parent.scrollTop = scrollTop;
  if (!active) return;
  const twin = [...parent.querySelectorAll<HTMLElement>('[data-key]')].find(
    ({ dataset }) => dataset.key === active.dataset.key,
  );
  (twin ?? parent).focus({ preventScroll: true });
}
