// The second view: the learner runs a few problems at the judge, and types in the results.

import { ask } from "./asking.js";
import { both, find, make, onSubmit } from "./dom.js";
import { keep, recall } from "./drafts.js";
import { drawCase, drawPages } from "./draw.js";

const form = find("quiz-form", HTMLFormElement);
const diagnosis = find("diagnosis", HTMLElement);

/** @type {{ key: string, text: HTMLInputElement, crashed: HTMLInputElement }[]} */
let fields = [];

/**
 * Answers are kept by their problem, so that none is ever taken for that of another.
 * @type {Record<string, { text: string, crashed: boolean } | undefined>}
 */
const answers = JSON.parse(recall("answers") ?? "{}");

export async function enterQuiz() {
  if (fields.length > 0) return;
  /** @type {Case[]} */
  const cases = (await ask("quiz", null)) ?? [];
  fields = cases.map(({ board, skill }) => {
    const key = board + skill;
    const text = make("input", { type: "text", value: answers[key]?.text ?? "" });
    return { key, text, crashed: make("input", { type: "checkbox", checked: answers[key]?.crashed ?? false }) };
  });
  find("quiz", HTMLElement).replaceChildren(...cases.map(drawQuestion));
}

/**
 * @param {Case} problem
 * @param {number} index
 */
function drawQuestion(problem, index) {
  const { text, crashed } = fields[index];
  const legend = make("legend", {}, both(`Problem ${index + 1}`, `${index + 1}번`));
  const result = make("label", {}, both("My result", "내 결괏값"), " ", text);
  const error = make("label", {}, crashed, " ", both("an error", "에러"));
  return make("fieldset", { className: "question" }, legend, drawCase(problem), make("div", { className: "buttons" }, result, error));
}

export function startQuiz() {
  form.addEventListener("input", () => {
    for (const { key, text, crashed } of fields) answers[key] = { text: text.value, crashed: crashed.checked };
    keep("answers", JSON.stringify(answers));
    diagnosis.hidden = true; // it was of other answers
  });
  onSubmit(form, async () => {
    await enterQuiz();
    const pages = await ask("diagnose", fields.map(({ key }) => answers[key] ?? {}));
    if (!pages) return;
    diagnosis.replaceChildren(...drawPages(pages));
    diagnosis.hidden = false;
    diagnosis.focus();
  });
}
