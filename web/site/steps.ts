// Steps through a lesson, by its buttons or by the arrow keys.

import { find } from "./dom.ts";
import { drawPages } from "./draw.ts";

const view = find("view-method", HTMLElement);
const back = find("back", HTMLButtonElement);
export const next = find("next", HTMLButtonElement);

let steps: Step[] = [];
let index = 0;

function goTo(wanted: number): void {
  if (steps.length === 0) return;
  index = Math.max(0, Math.min(wanted, steps.length - 1));
  find("step", HTMLElement).replaceChildren(...drawPages(steps[index].pages));
  find("step-number", HTMLElement).textContent = `${index + 1} / ${steps.length}`;
  back.ariaDisabled = String(index === 0); // a button that is really disabled would lose the focus
  next.ariaDisabled = String(index === steps.length - 1);
}

/** Brute force has no sums, and a skill may have been removed. */
function likeTheStage(stage: string, others: Step[]): number {
  const same = others.findIndex((step) => step.stage === stage);
  if (same >= 0) return same;
  if (stage === "sums") return others.findIndex((step) => step.stage === "final");
  return others.findLastIndex((step) => step.stage.startsWith("skill"));
}

export function showSteps(others: Step[], keepsStage: boolean): void {
  const stage = steps[index]?.stage;
  const isSameStep = others.length === steps.length && others[index].stage === stage;
  const wanted = isSameStep || !stage ? index : likeTheStage(stage, others);
  steps = others;
  goTo(keepsStage ? wanted : 0);
}

export function startSteps(): void {
  back.addEventListener("click", () => goTo(index - 1));
  next.addEventListener("click", () => goTo(index + 1));
  addEventListener("keydown", (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const hasOwnArrows = event.target instanceof Element && event.target.closest("textarea, #degree, #board, [name=type]");
    if (!by || view.hidden || hasOwnArrows || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    goTo(index + by);
  });
}
