// Runs a Java solution, which it translates to JavaScript.

import { type Candidate, doJob } from "../../../internal/teach/harness/files/rectsum_job.cjs";
import { Fault, Refusal } from "../../java/faults.ts";
import { output } from "../../java/library.ts";
import { Thrown } from "../../java/runtime.ts";
import { translate } from "../../java/translate.ts";
import { numbersIn, sayLine, serve } from "./serve.ts";

let latest: { source: string; translation: ReturnType<typeof translate> } | undefined;

function rowsOf(numbers: Int32Array, start: number, height: number, width: number): Int32Array[] {
  return Array.from({ length: height }, (_, row) => numbers.slice(start + row * width, start + (row + 1) * width));
}

/** Any other error is the browser's own, such as a full stack. */
function described(error: unknown): string {
  if (error instanceof Thrown) return `${error}\n    at rectsum_solution.java:${error.line}`;
  return String(error);
}

function run({ source, problem }: RunRequest): Reply {
  try {
    if (latest?.source !== source) latest = { source, translation: translate(source, false) };
  } catch (error) {
    if (!(error instanceof Fault)) return { fault: { line: 1, words: [`code that upsets the translator (${error})`, String(error)], isRefusal: true } };
    return { fault: { line: error.line, words: error.words, isRefusal: error instanceof Refusal } };
  }
  if (typeof latest.translation === "string") return { result: latest.translation };
  const numbers = numbersIn(problem);
  const [height, width, skills] = numbers;
  const { prepare, solve } = latest.translation();
  let word = "unloadable";
  output.text = "";
  try {
    prepare();
    word = "raised";
    const answer = solve(rowsOf(numbers, 3, height, width), rowsOf(numbers, 3 + height * width, skills, 6));
    return { result: `returned\n${answer}`, printed: output.text };
  } catch (error) {
    return { result: `${word}\n${described(error)}`, printed: output.text };
  }
}

function candidateOf(source: string): Candidate {
  const translation = translate(source, true);
  if (typeof translation === "string") throw new Error(translation);
  return ({ matrices, stepLimit }) => {
    const end: ReturnType<Candidate> = { steps: 0 };
    const [board, skill] = matrices.map((matrix) => matrix.map((row) => Int32Array.from(row)));
    try {
      const { prepare, solve } = translation(() => {
        if (++end.steps > stepLimit) throw end;
      });
      prepare();
      const answer = solve(board, skill);
      if (answer !== null) end.answer = Number(answer);
    } catch {
      // It has no answer.
    }
    return end;
  };
}

serve({ run, try: ({ job, copies }) => doJob(job, (copy) => candidateOf(copies[copy]), sayLine) });
