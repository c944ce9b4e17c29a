// Chooses the language and the view. An address can name a view and a problem, and never any code.

import { startCheck } from "./check.ts";
import { find } from "./dom.ts";
import { enterMethod, startMethod } from "./method.ts";
import { keep, recall } from "./storage.ts";
import { Tutor } from "./tutor.ts";

const root = document.documentElement;

function showView(): void {
  const [named, query] = location.hash.slice(1).split("?");
  const shown = named === "method" ? named : "check";
  root.dataset.view = shown;
  for (const name of ["check", "method"]) {
    find(`view-${name}`, HTMLElement).hidden = name !== shown;
    find(`to-${name}`, HTMLElement).ariaCurrent = name === shown ? "page" : null;
  }
  if (shown === "method") enterMethod(new URLSearchParams(query));
}

async function loadAgain(): Promise<void> {
  const tutor = new Tutor();
  await tutor.prepare().then(showView, () => {}); // the banner comes back if it fails again
  tutor.stop();
}

root.lang = recall("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en");
find("switch-language", HTMLButtonElement).addEventListener("click", () => {
  root.lang = root.lang === "ko" ? "en" : "ko";
  keep("language", root.lang);
});
find("load-again", HTMLButtonElement).addEventListener("click", loadAgain);
find("reload", HTMLElement).hidden = true; // it is for when this script has not come

startCheck();
startMethod();
addEventListener("hashchange", showView);
showView();
