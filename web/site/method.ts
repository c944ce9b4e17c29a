// The second view: a problem that can be changed, and its lesson. The address holds the problem and the method.

import { Board } from "./board.ts";
import { both, button, find, make, onSubmit, radios, unseen } from "./dom.ts";
import { drawPages } from "./draw.ts";
import { problems } from "./examples.ts";
import { next, showSteps, startSteps } from "./steps.ts";
import { keep, recall } from "./storage.ts";
import { Tutor } from "./tutor.ts";

const form = find("lesson", HTMLFormElement);
const pasted = find("problem", HTMLTextAreaElement);
const degree = find("degree", HTMLInputElement);
const drawing = find("drawing", HTMLElement);
const remark = find("remark", HTMLElement);
const undo = find("undo", HTMLButtonElement);
const method = radios(form, "method");
const board = new Board(find("board", HTMLElement), drawing, addSkill);
const tutor = new Tutor();

interface Change {
  problem?: string;
  add?: { from: Place; to: Place; type: number; degree: number };
  remove?: number;
  isUndo?: boolean;
}

let problem = recall("problem") ?? problems[0];
/** The problems that were shown before, the latest last. */
const earlier: string[] = [];
let latest = Promise.resolve(false);

function addressOf(text: string): string {
  // Brackets and commas may stand in an address, and keep it short.
  const escaped = encodeURIComponent(text).replace(/%(5B|5D|2C|3A)/g, decodeURIComponent);
  return `#method?by=${method.value}&problem=${escaped}`;
}

/** Shows the problem after a change, and tells whether that could be done. Changes wait their turn, as each builds on the last. */
function update(change: Change): Promise<boolean> {
  latest = latest.then(async () => {
    const lesson = await tutor.ask<Lesson>("explain", { problem, method: method.value, ...change }).catch(() => tutor.stop());
    if (lesson) show(lesson, change);
    return lesson?.steps !== undefined && lesson.remark === undefined;
  });
  return latest;
}

function show(lesson: Lesson, change: Change): void {
  const isRefused = !lesson.steps || !lesson.board || !lesson.problem;
  remark.replaceChildren(...drawPages(lesson.remark ?? {}));
  if (isRefused && !form.hidden) remark.append(make("p", {}, both("The problem below is the earlier one.", "아래에 보이는 것은 이전 문제입니다.")));
  if (lesson.remark) remark.scrollIntoView({ block: "nearest" });
  form.classList.toggle("old", isRefused);
  board.cancel();
  if (!lesson.steps || !lesson.board || !lesson.problem) return;

  if (lesson.problem !== problem && !change.isUndo && !form.hidden) earlier.push(problem);
  problem = lesson.problem;
  keep("problem", problem);
  if (location.hash.startsWith("#method")) history.replaceState(null, "", addressOf(problem));
  form.hidden = false;
  undo.ariaDisabled = String(earlier.length === 0);
  board.show(lesson.board);
  find("skills", HTMLElement).replaceChildren(...lesson.skills.map(drawSkill));
  showSteps(lesson.steps, change.problem === undefined || change.isUndo === true);
}

function drawSkill(skill: string, index: number): HTMLElement {
  let isRemoved = false;
  async function remove({ detail }: MouseEvent): Promise<void> {
    // The list closes up after a click, so the second click of a double click would hit the next skill.
    if (detail > 1 || isRemoved) return;
    isRemoved = true;
    await update({ remove: index });
    drawing.replaceChildren(both(`${skill} is removed.`, `${skill} 스킬을 지웠습니다.`));
    undo.focus({ preventScroll: true });
  }
  return make("li", {}, make("code", {}, skill), button({ className: "small" }, remove, both("Remove", "지우기"), unseen(` ${skill}`)));
}

async function addSkill(from: Place, to: Place): Promise<void> {
  if (!degree.reportValidity()) return;
  const isAdded = await update({ add: { from, to, type: Number(radios(form, "type").value), degree: degree.valueAsNumber } });
  const skill = form.querySelector("li:last-child code")?.textContent;
  if (isAdded) drawing.replaceChildren(both(`${skill} is added.`, `${skill} 스킬을 추가했습니다.`));
}

/** The query is what follows the view's name in the address. */
export function enterMethod(query: URLSearchParams): void {
  method.value = query.get("by") ?? method.value; // a method that does not exist changes nothing
  const sent = query.get("problem");
  update(sent === null || sent === problem ? {} : { problem: sent });
}

export function showProblem(text: string): void {
  addEventListener("hashchange", () => latest.then(() => next.focus()), { once: true });
  location.hash = addressOf(text.trim());
}

export function startMethod(): void {
  startSteps();
  pasted.value = recall("pasted problem") ?? "";
  pasted.addEventListener("input", () => keep("pasted problem", pasted.value));
  onSubmit(find("problem-form", HTMLFormElement), async () => {
    find("pasting", HTMLDetailsElement).open = !(await update({ problem: pasted.value }));
  });
  onSubmit(form, () => {});
  for (const example of document.querySelectorAll<HTMLElement>("[data-example]")) {
    example.addEventListener("click", () => update({ problem: problems[Number(example.dataset.example)] }));
  }
  for (const radio of method) radio.addEventListener("change", () => update({}));
  undo.addEventListener("click", () => earlier.length > 0 && update({ problem: earlier.pop(), isUndo: true }));
}
