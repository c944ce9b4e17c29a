// The third view: a problem that can be changed, and its solution step by step.

import { ask } from "./asking.js";
import { Board } from "./board.js";
import { both, find, make, onSubmit, radios, unseen } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { drawPages } from "./draw.js";
import { problems } from "./examples.js";

const form = find("lesson", HTMLFormElement);
const pasted = find("problem", HTMLTextAreaElement);
const degree = find("degree", HTMLInputElement);
const drawing = find("drawing", HTMLElement);
const back = find("back", HTMLButtonElement);
const next = find("next", HTMLButtonElement);
const board = new Board(find("board", HTMLElement), drawing, addSkill);

let problem = recall("problem") ?? problems[0];
/** @type {Pages[]} */
let steps = [];
let step = 0;
let latest = Promise.resolve(false);

/**
 * Shows the problem after a change, and tells whether that could be done. Changes wait their turn, as each builds on the last.
 * @param {{ problem?: string, add?: object, remove?: number }} change
 */
function update(change) {
  latest = latest.then(async () => {
    /** @type {Lesson | undefined} */
    const lesson = await ask("explain", { problem, method: radios(form, "method").value, ...change });
    if (lesson) show(lesson, change.problem === undefined ? step : 0);
    return lesson?.steps !== undefined && lesson.remark === undefined;
  });
  return latest;
}

/**
 * @param {Lesson} lesson
 * @param {number} wantedStep
 */
function show(lesson, wantedStep) {
  const remark = find("remark", HTMLElement);
  remark.replaceChildren(...drawPages(lesson.remark ?? {}));
  if (lesson.remark) remark.scrollIntoView({ block: "nearest" });
  if (!lesson.steps || !lesson.board || !lesson.problem) return; // the last good problem stays
  steps = lesson.steps;
  problem = lesson.problem;
  keep("problem", problem);
  form.hidden = false;
  board.show(lesson.board);
  find("skills", HTMLElement).replaceChildren(...lesson.skills.map(drawSkill));
  goTo(wantedStep);
}

/**
 * @param {string} skill
 * @param {number} index
 */
function drawSkill(skill, index) {
  const remove = make("button", { type: "button", className: "small" }, both("Remove", "지우기"), unseen(` ${skill}`));
  remove.addEventListener("click", async () => {
    await update({ remove: index });
    drawing.replaceChildren(both(`${skill} is removed.`, `${skill} 스킬을 지웠습니다.`));
    const left = form.querySelectorAll("li button");
    /** @type {HTMLElement} */ (left[Math.min(index, left.length - 1)] ?? next).focus();
  }, { once: true });
  return make("li", {}, make("code", {}, skill), remove);
}

/**
 * @param {Place} from
 * @param {Place} to
 */
async function addSkill(from, to) {
  if (!degree.reportValidity()) return;
  const isAdded = await update({ add: { from, to, isAttack: radios(form, "type").value === "attack", degree: degree.valueAsNumber } });
  const skill = form.querySelector("li:last-child code")?.textContent;
  if (isAdded) drawing.replaceChildren(both(`${skill} is added.`, `${skill} 스킬을 추가했습니다.`));
}

/** @param {number} wanted */
function goTo(wanted) {
  step = Math.max(0, Math.min(wanted, steps.length - 1));
  find("step", HTMLElement).replaceChildren(...drawPages(steps[step]));
  find("step-number", HTMLElement).textContent = `${step + 1} / ${steps.length}`;
  back.ariaDisabled = String(step === 0); // a button that is really disabled would lose the focus
  next.ariaDisabled = String(step === steps.length - 1);
}

export function enterMethod() {
  if (steps.length === 0) update({});
}

/** @param {string} text */
export async function showProblem(text) {
  await update({ problem: text });
  addEventListener("hashchange", () => next.focus(), { once: true });
  location.hash = "method";
}

export function startMethod() {
  pasted.value = recall("pasted problem") ?? "";
  pasted.addEventListener("input", () => keep("pasted problem", pasted.value));
  onSubmit(find("problem-form", HTMLFormElement), () => update({ problem: pasted.value }));
  onSubmit(form, () => {});
  for (const button of document.querySelectorAll("[data-example]")) {
    button.addEventListener("click", () => update({ problem: problems[Number(button.getAttribute("data-example"))] }));
  }
  for (const method of radios(form, "method")) method.addEventListener("change", () => update({}));
  back.addEventListener("click", () => goTo(step - 1));
  next.addEventListener("click", () => goTo(step + 1));
}
