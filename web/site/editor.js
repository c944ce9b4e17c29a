// The box for code, and its language. Nothing that the page puts there costs the learner their own code.

import { find, radios } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { wrongSolutions } from "./examples.js";

const form = find("check-form", HTMLFormElement);
const code = find("code", HTMLTextAreaElement);
const restore = find("restore", HTMLButtonElement);
const language = radios(form, "language");

/** @typedef {{ language: string, source: string }} Submission */

/** @type {Submission | null} what an example or a file has replaced */
let setAside = JSON.parse(recall("set aside") ?? "null");

/** @returns {Submission} */
export function submission() {
  return { language: language.value, source: code.value };
}

function holdsOwnCode() {
  return code.value.trim() !== "" && !Object.values(wrongSolutions).includes(code.value);
}

function save() {
  keep("code", code.value);
  keep("code language", language.value);
  keep("set aside", JSON.stringify(setAside));
  restore.hidden = setAside === null;
}

/** @param {Submission} next */
export function replaceWith(next) {
  if (holdsOwnCode() && code.value !== next.source) setAside = submission();
  language.value = next.language;
  code.value = next.source;
  save();
}

export function showExample() {
  replaceWith({ language: language.value, source: wrongSolutions[language.value] });
}

export function startEditor() {
  language.value = recall("code language") ?? "Python";
  code.value = recall("code") ?? wrongSolutions[language.value];
  restore.hidden = setAside === null;
  form.addEventListener("input", ({ target }) => {
    const holdsExample = Object.values(wrongSolutions).includes(code.value);
    if (target !== code && holdsExample) showExample();
    save();
  });
  restore.addEventListener("click", () => {
    const own = setAside;
    setAside = null;
    if (own) replaceWith(own);
    code.focus();
  });
}
