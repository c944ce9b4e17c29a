// The first view: runs a check, from its start to its end or its Stop.

import { replaceWith, settleLanguage, showExample, startCode, submission } from "./code.ts";
import { find, onSubmit } from "./dom.ts";
import { clearReport, dateReport, showReport } from "./report.ts";
import { openClang, openCpp, openJava, openJavaScript, openPython } from "./rooms.ts";
import { CannotLoad, Runner } from "./runner.ts";
import { hush, tell } from "./status.ts";
import { Tutor } from "./tutor.ts";

const progress = find("progress", HTMLProgressElement);
const startButton = find("start", HTMLButtonElement);
const stopButton = find("stop", HTMLButtonElement);
const againButton = find("again", HTMLButtonElement);

const runners = { Python: new Runner(openPython), JavaScript: new Runner(openJavaScript), Java: new Runner(openJava), "C++": new Runner(openCpp) };
const clang = new Runner(openClang);
const tutor = new Tutor(); // its own, as stopping a check ends it

type Words = [english: string, korean: string];

const doingWords: Record<string, Words> = {
  small: ["Running small problems…", "정확성 테스트를 하는 중…"],
  largest: ["Running the largest problems…", "효율성 테스트를 하는 중…"],
  cause: ["Looking for the cause…", "원인을 찾는 중…"],
  line: ["Trying small changes…", "코드를 조금씩 바꿔 보는 중…"],
};

const loadingWords = new Map<Runner, Words>([
  [runners.Python, ["Loading Python, about 6 MB…", "Python을 불러오는 중(약 6 MB)…"]],
  [clang, ["Loading the compiler Clang, about 27 MB…", "Clang 컴파일러를 불러오는 중(약 27 MB)…"]],
]);

/** The check that is under way. */
let current: Check | undefined;

class Check implements Host {
  readonly of = submission();
  doing = "small";
  /** What Clang has built, by its number. */
  readonly #modules = new Map<number | undefined, WebAssembly.Module | undefined>();

  /** Once the check is stopped, a request never ends. */
  async ask(request: WorkerRequest): Promise<Reply> {
    const never = new Promise<Reply>(() => {});
    const isForClang = request.kind === "compile" || request.kind === "locate";
    const runner = isForClang ? clang : runners[this.of.language];
    if (current !== this) return never;
    const loading = loadingWords.get(runner);
    if (loading && !runner.isLoaded) tell(...loading);
    await runner.prepare((done) => this.progress(done));
    if (current !== this) return never;
    if (isForClang && this.doing === "small") tell("Compiling…", "컴파일하는 중…");
    else tell(...doingWords[this.doing]);
    const { module, ...reply } = await runner.ask(isForClang ? request : { ...request, module: this.#modules.get(request.program) });
    if (module) this.#modules.set(reply.program, module);
    return reply;
  }

  progress(done: number): void {
    if (current === this) progress.value = done;
  }

  show(judgement: Judgement): void {
    if (current !== this) return;
    this.doing = judgement.doing ?? this.doing;
    showReport(judgement, this.of, apply);
  }
}

function end(mustEndTutor: boolean): void {
  current = undefined;
  if (document.activeElement === stopButton) startButton.focus();
  stopButton.hidden = progress.hidden = againButton.hidden = true;
  document.querySelector("#line .hint")?.remove();
  for (const runner of [clang, ...Object.values(runners)]) runner.stop();
  if (mustEndTutor) tutor.stop();
}

async function check(): Promise<void> {
  end(current !== undefined);
  clearReport();
  if (!settleLanguage()) return;
  const own = (current = new Check());
  stopButton.hidden = progress.hidden = false;
  progress.removeAttribute("value");
  tell("Starting…", "준비하는 중…");
  progress.scrollIntoView({ block: "nearest" });
  try {
    const judgement = await tutor.ask<Judgement>("check", own.of, own);
    if (current !== own) return;
    own.show(judgement);
    end(own.doing === "largest"); // the largest problems leave the tutor holding much memory
    tell("Done.", "채점을 마쳤습니다.");
  } catch (error) {
    if (current !== own) return;
    end(true);
    sayFailure(error instanceof CannotLoad ? own.of.language : "rectsum");
  }
}

function sayFailure(what: string): void {
  againButton.hidden = false;
  const memory: Words = what === "C++" ? [" It also needs about 1 GB of memory, which a phone may lack.", " 메모리도 1 GB쯤 필요해서 휴대폰에서는 부족할 수 있습니다."] : ["", ""];
  tell(
    `${what} could not be loaded, or has failed. Your code is kept: check your connection.${memory[0]}`,
    `${what} 실행 환경을 불러오지 못했습니다. 코드는 그대로 있으니 인터넷 연결을 확인하세요.${memory[1]}`,
  );
}

function apply(mended: Submission): void {
  replaceWith(mended);
  startButton.focus();
  check();
}

function onChange(): void {
  if (current) {
    end(true);
    tell("The code has changed, so the check was stopped.", "코드가 바뀌어서 채점을 중단했습니다.");
  } else {
    hush();
  }
  dateReport();
}

export function startCheck(): void {
  startCode({ onChange, onRun: check });
  onSubmit(find("check-form", HTMLFormElement), check);
  againButton.addEventListener("click", check);
  find("example", HTMLButtonElement).addEventListener("click", () => {
    showExample();
    check();
  });
  stopButton.addEventListener("click", () => {
    end(true);
    tell("Stopped.", "중단했습니다.");
  });
  tutor.prepare().catch(() => {}); // the banner of the page says so
}
