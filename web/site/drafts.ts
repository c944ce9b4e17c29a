// The learner's code is never lost. Whatever an example, a file, a fix or another tab replaces goes on a shelf.

import { both, button, find, make } from "./dom.ts";
import { isExample } from "./examples.ts";
import { keep, recall } from "./storage.ts";

/** What this tab has last loaded or saved. If the storage holds other code, another tab has put it there. */
let known: string | undefined;
let bringBack: (draft: Submission) => void;

function stored(): Submission | undefined {
  const source = recall("code");
  return source === null ? undefined : { source, language: (recall("code language") ?? "Python") as Language };
}

export function saveDraft(draft: Submission): void {
  const other = stored();
  if (other && other.source !== known && other.source !== draft.source) shelve(other);
  keep("code", draft.source);
  keep("code language", draft.language);
  known = draft.source;
}

/** The newest comes first. A shelf of one draft may be stored bare. */
function shelf(): Submission[] {
  return [JSON.parse(recall("set aside") ?? "null") ?? []].flat();
}

function setShelf(drafts: Submission[]): void {
  keep("set aside", JSON.stringify(drafts));
  drawShelf();
}

const without = ({ source }: Submission) => shelf().filter((draft) => draft.source !== source);

export function shelve(draft: Submission): void {
  if (draft.source.trim() !== "" && !isExample(draft.source)) setShelf([draft, ...without(draft)]);
}

function drawShelf(): void {
  const drafts = shelf();
  find("shelf", HTMLElement).hidden = drafts.length === 0;
  find("shelf-count", HTMLElement).textContent = String(drafts.length);
  find("drafts", HTMLElement).replaceChildren(...drafts.map(drawDraft));
}

function drawDraft(draft: Submission): HTMLElement {
  // The list closes up after a click, so the second click of a double click would hit another draft.
  const once = (action: () => void) => (event: MouseEvent) => event.detail <= 1 && action();
  const restore = () => {
    setShelf(without(draft));
    bringBack(draft);
  };
  const discard = () => {
    const question = document.documentElement.lang === "ko" ? "이 코드를 영구히 지울까요?" : "Delete this code for good?";
    if (confirm(question)) setShelf(without(draft));
  };
  const actions = make(
    "div",
    { className: "buttons" },
    make("span", {}, draft.language),
    button({ className: "small restore" }, once(restore), both("Bring back", "되돌리기")),
    button({ className: "small" }, once(discard), both("Delete", "삭제")),
  );
  return make("li", {}, actions, make("pre", { tabIndex: 0 }, draft.source));
}

/** Returns the latest draft. */
export function startDrafts(onBringBack: (draft: Submission) => void): Submission | undefined {
  bringBack = onBringBack;
  addEventListener("storage", drawShelf);
  drawShelf();
  known = stored()?.source;
  return stored();
}
