// Small helpers for the document. Text only ever enters it as text.

export function find<T extends HTMLElement>(id: string, type: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

export function button(properties: Partial<HTMLButtonElement>, action: (event: MouseEvent) => unknown, ...label: (Node | string)[]): HTMLButtonElement {
  const element = make("button", { type: "button", ...properties }, ...label);
  element.addEventListener("click", action);
  return element;
}

/** Code is between backquotes. */
export function withCode(text: string): (Node | string)[] {
  return text.split("`").map((piece, i) => (i % 2 === 1 ? make("code", {}, piece) : piece));
}

/** A text in both languages, of which the style sheet shows one. */
export function both(english: string, korean: string): HTMLElement {
  return make("span", {}, make("span", { lang: "en" }, ...withCode(english)), make("span", { lang: "ko" }, ...withCode(korean)));
}

/** Words for a screen reader alone. */
export function unseen(words: Node | string): HTMLElement {
  return make("span", { className: "unseen" }, words);
}

export function radios(form: HTMLFormElement, name: string): RadioNodeList {
  return form.elements.namedItem(name) as RadioNodeList;
}

export function onSubmit(form: HTMLFormElement, action: () => unknown): void {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
