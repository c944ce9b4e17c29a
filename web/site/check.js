// The first view: a solution is run, and its report is shown.

import { both, find, make, onSubmit } from "./dom.js";
import { drawCase, drawPages } from "./draw.js";
import { replaceWith, showExample, startEditor, submission } from "./editor.js";
import { showProblem } from "./method.js";
import { CannotLoad, Runner } from "./runner.js";
import { Tutor } from "./tutor.js";

const status = find("status", HTMLElement);
const accuracy = find("accuracy", HTMLElement);
const progress = find("progress", HTMLProgressElement);
const report = find("report", HTMLElement);
const startButton = find("start", HTMLButtonElement);
const stopButton = find("stop", HTMLButtonElement);

/** @type {Record<string, Runner>} */
const runners = { Python: new Runner("Python"), JavaScript: new Runner("JavaScript") };
const tutor = new Tutor(); // its own, as stopping a check ends it

/** @type {object | undefined} stands for the check that is under way */
let current;

/**
 * @param {string} english
 * @param {string} korean
 */
function tell(english, korean) {
  const words = both(english, korean);
  if (status.textContent !== words.textContent) status.replaceChildren(words); // or it would be read aloud again
}

/** @param {boolean} mustEndTutor */
function end(mustEndTutor) {
  current = undefined;
  if (document.activeElement === stopButton) startButton.focus();
  stopButton.hidden = progress.hidden = true;
  for (const runner of Object.values(runners)) runner.stop();
  if (mustEndTutor) tutor.stop();
}

async function check() {
  end(current !== undefined);
  const own = (current = {});
  const { language, source } = submission();
  const runner = runners[language];
  let isTiming = false;
  report.hidden = true;
  accuracy.replaceChildren();
  stopButton.hidden = progress.hidden = false;
  progress.removeAttribute("value");
  tell("Starting…", "준비하는 중…");
  progress.scrollIntoView({ block: "nearest" });
  /** @type {Host} */
  const host = {
    async run(job, limit) {
      const never = new Promise(() => {});
      if (current !== own) return never;
      if (!runner.isLoaded && language === "Python") tell("Loading Python, about 6 MB…", "Python을 불러오는 중(약 6 MB)…");
      await runner.prepare();
      if (current !== own) return never;
      if (isTiming) tell("Running the largest problems…", "효율성 테스트를 하는 중…");
      else tell("Running small problems…", "정확성 테스트를 하는 중…");
      return runner.run(job, limit);
    },
    progress(done) {
      if (current === own && runner.isLoaded) progress.value = done;
    },
    showAccuracy(pages) {
      isTiming = true;
      if (current === own) accuracy.replaceChildren(...drawPages(pages));
    },
  };
  try {
    const judgement = await tutor.ask("check", { language, source }, host);
    if (current !== own) return;
    end(isTiming); // the largest problems leave it holding much memory
    show(judgement);
  } catch (error) {
    if (current !== own) return;
    end(true);
    const what = error instanceof CannotLoad ? language : "rectsum";
    tell(
      `${what} could not be loaded or has failed. Your code is kept: check your connection, and try again.`,
      `${what}을(를) 불러오거나 실행하지 못했습니다. 코드는 그대로 있으니 인터넷 연결을 확인하고 다시 채점하세요.`,
    );
  }
}

/** @param {Judgement} judgement */
function show({ verdict, report: pages, failing, problem }) {
  accuracy.replaceChildren();
  tell("Done.", "채점을 마쳤습니다.");
  report.replaceChildren(...drawPages(pages));
  if (failing) {
    const heading = both("To try it at the judge, under “테스트 케이스 추가하기”", "“테스트 케이스 추가하기”에 넣어 보기");
    report.append(make("h4", {}, heading), drawCase(failing));
  }
  if (problem) {
    const open = make("button", { type: "button", id: "open-problem" }, both("See it solved, step by step", "이 반례의 풀이 과정 보기"));
    open.addEventListener("click", () => showProblem(problem));
    report.append(make("div", { className: "buttons" }, open));
  }
  report.dataset.verdict = verdict;
  report.hidden = false;
  const isTyping = document.activeElement instanceof HTMLTextAreaElement;
  if (!isTyping) {
    report.focus({ preventScroll: true });
    report.scrollIntoView();
  }
}

/** @param {File | undefined} file */
function openFile(file) {
  const mostBytes = 1 << 20;
  if (!file) return;
  const language = /\.py$/i.test(file.name) ? "Python" : "JavaScript";
  if (!/\.(py|[mc]?js)$/i.test(file.name) || file.size > mostBytes) {
    tell(
      `${file.name} is no Python or JavaScript file of up to 1 MiB. For the rest, see “Other languages”.`,
      `${file.name}: 1 MiB 이하의 Python이나 JavaScript 파일이 아닙니다. 그 밖의 언어는 “다른 언어”를 보세요.`,
    );
    return;
  }
  const reader = new FileReader(); // which, unlike file.text(), goes by a byte-order mark
  reader.addEventListener("load", () => {
    replaceWith({ language, source: String(reader.result) });
    tell(`${file.name} is in the box.`, `${file.name} 파일을 열었습니다.`);
  });
  reader.addEventListener("error", () => tell(`${file.name} cannot be read.`, `${file.name} 파일을 읽을 수 없습니다.`));
  reader.readAsText(file);
}

function acceptFiles() {
  const picker = find("file", HTMLInputElement);
  find("open", HTMLButtonElement).addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    openFile(picker.files?.[0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  // Anywhere on the page, as the browser would otherwise leave it for the file.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    location.hash = "check";
    openFile(event.dataTransfer.files[0]);
  });
}

export function startCheck() {
  startEditor();
  acceptFiles();
  onSubmit(find("check-form", HTMLFormElement), check);
  find("example", HTMLButtonElement).addEventListener("click", () => {
    showExample();
    check();
  });
  stopButton.addEventListener("click", () => {
    end(true);
    tell("Stopped.", "중단했습니다.");
  });
  tutor.prepare();
}
