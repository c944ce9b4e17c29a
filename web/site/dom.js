// Small helpers for the document. Text only ever enters it as text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/**
 * A text in both languages, of which the style sheet shows one.
 * @param {string} english
 * @param {string} korean
 */
export function both(english, korean) {
  return make("span", {}, make("span", { lang: "en" }, english), make("span", { lang: "ko" }, korean));
}

/**
 * Words for a screen reader alone.
 * @param {Node | string} words
 */
export function unseen(words) {
  return make("span", { className: "unseen" }, words);
}

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
export function radios(form, name) {
  return /** @type {RadioNodeList} */ (form.elements.namedItem(name));
}

/**
 * @param {HTMLFormElement} form
 * @param {() => unknown} action
 */
export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}
