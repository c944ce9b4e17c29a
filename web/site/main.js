// Chooses the language and the view. The address only ever names a view.

import { startCheck } from "./check.js";
import { find } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { enterMethod, startMethod } from "./method.js";
import { enterQuiz, startQuiz } from "./quiz.js";

const views = new Map([["check", () => {}], ["other", enterQuiz], ["method", enterMethod]]);

function showView() {
  const named = location.hash.slice(1);
  const shown = views.has(named) ? named : "check";
  for (const [name, enter] of views) {
    find(`view-${name}`, HTMLElement).hidden = name !== shown;
    const link = document.querySelector(`nav a[href="#${name}"]`);
    if (link) link.ariaCurrent = name === shown ? "page" : null;
    if (name === shown) enter();
  }
}

const root = document.documentElement;
root.lang = recall("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");
find("switch-language", HTMLButtonElement).addEventListener("click", () => {
  root.lang = root.lang === "ko" ? "en" : "ko";
  keep("language", root.lang);
});

startCheck();
startQuiz();
startMethod();
addEventListener("hashchange", showView);
showView();
