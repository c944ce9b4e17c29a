// Shows a judgement: the verdict, the line, the cause, and then the failing problem.

import { areSame, editor, submission } from "./code.ts";
import { both, button, find, make } from "./dom.ts";
import { drawCase, drawPages } from "./draw.ts";
import { showProblem } from "./method.ts";

const report = find("report", HTMLElement);
const placeholder = find("no-report", HTMLElement);
const oldNote = find("old", HTMLElement);
const [summary, line, details] = ["summary", "line", "details"].map((id) => find(id, HTMLElement));

let shown: { of: Submission; lines: number[] } | undefined;

export function clearReport(): void {
  shown = undefined;
  report.hidden = true;
  placeholder.hidden = false;
  editor.mark([]);
}

/** Says whether the report is of the code that the editor holds now. */
export function dateReport(): void {
  if (!shown) return;
  const isOld = !areSame(shown.of, submission());
  oldNote.hidden = !isOld;
  report.classList.toggle("old", isOld);
  line.inert = isOld;
  editor.mark(isOld ? [] : shown.lines);
}

export function showReport(judgement: Judgement, of: Submission, apply: (mended: Submission) => void): void {
  const isFirst = !shown;
  shown = { of, lines: judgement.lines ?? [] };
  summary.replaceChildren(...drawPages(judgement.summary));
  line.replaceChildren(...drawLine(judgement, (source) => apply({ language: of.language, source })));
  details.replaceChildren(...drawPages(judgement.details ?? {}), ...drawFailing(judgement));
  Object.assign(report.dataset, { verdict: judgement.verdict, mistakes: judgement.mistakes ?? [], fix: judgement.mended ? shown.lines : [] });
  report.hidden = false;
  placeholder.hidden = true;
  dateReport();
  // On a narrow screen the report is below the editor.
  const isOutOfView = report.getBoundingClientRect().top > innerHeight / 2;
  if (isFirst && isOutOfView && !editor.hasFocus) find("running", HTMLElement).scrollIntoView();
}

function drawLine({ doing, lines = [], change, mended }: Judgement, apply: (source: string) => void): Node[] {
  if (doing === "line") return [make("p", { className: "hint" }, both("Looking for the line to change…", "고칠 줄을 찾는 중…"))];
  if (!change || mended === undefined) return [];
  const numbers = lines.join(", ");
  const title = both(lines.length === 1 ? `Change line ${numbers}` : `Change lines ${numbers}`, `${numbers}번째 줄을 고치세요`);
  const applying = button({ id: "apply", className: "primary" }, () => apply(mended), both("Apply it and check again", "적용하고 다시 채점"));
  const answer = make("div", { id: "change", hidden: true }, ...drawPages(change), make("div", { className: "buttons" }, applying));
  const reveal = () => {
    answer.hidden = false;
    revealing.hidden = true;
    applying.focus();
  };
  const revealing = button({ id: "reveal" }, reveal, both("Show the change", "고치는 법 보기"));
  const going = button({ id: "go-to-line" }, () => editor.goTo(lines[0]), both("Go to the line", "그 줄로 가기"));
  return [make("div", { className: "fix" }, make("h4", {}, title), make("div", { className: "buttons" }, going, revealing), answer)];
}

function drawFailing({ failing, problem }: Judgement): Node[] {
  const drawn: Node[] = [];
  if (failing) {
    const heading = both("To try it at the judge, under “테스트 케이스 추가하기”", "“테스트 케이스 추가하기”에 넣어 보기");
    drawn.push(make("h4", {}, heading), drawCase(failing));
  }
  if (problem) {
    const open = button({ id: "open-problem" }, () => showProblem(problem), both("See it solved, step by step", "이 반례의 풀이 과정 보기"));
    drawn.push(make("div", { className: "buttons" }, open));
  }
  return drawn;
}
