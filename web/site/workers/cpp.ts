// Runs a program that Clang has built. Each run has an instance of its own, so its globals are fresh.

import { ConsoleStdout, File, OpenFile, WASI, WASIProcExit } from "@bjorn3/browser_wasi_shim";
import { type Candidate, doJob } from "../../../internal/teach/harness/files/rectsum_job.cjs";
import { numbersIn, sayLine, serve } from "./serve.ts";

/** What web/tutor/page.h exports. */
interface Program {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
  allocate(count: number): number;
  solve(numbers: number, copy?: number, edit?: number, stepLimit?: number): bigint;
  steps(): number;
}

/** A check of the library or of a sanitizer has failed. */
class Failure extends Error {}

/** Keeps the end of what is printed, so that endless printing takes no memory. */
class Tail {
  text = "";
  readonly stream = new ConsoleStdout((bytes) => {
    const mostKept = 1000;
    this.text = (this.text + new TextDecoder().decode(bytes)).slice(-mostKept);
  });
}

class Run {
  readonly stdout = new Tail();
  readonly stderr = new Tail();
  readonly program: Program;
  readonly #wasi = new WASI([], [], [new OpenFile(new File([])), this.stdout.stream, this.stderr.stream], { debug: false });

  constructor(module: WebAssembly.Module) {
    const page = { fail: (message: number, line: number) => this.#fail(message, line) };
    this.program = new WebAssembly.Instance(module, { wasi_snapshot_preview1: this.#wasi.wasiImport, page }).exports as unknown as Program;
  }

  solve(numbers: ArrayLike<number>, ...trial: number[]): bigint {
    const { program } = this;
    this.#wasi.initialize({ exports: program });
    const address = program.allocate(numbers.length);
    new Int32Array(program.memory.buffer, address, numbers.length).set(numbers);
    return program.solve(address, ...trial);
  }

  #fail(address: number, line: number): never {
    const bytes = new Uint8Array(this.program.memory.buffer, address);
    const message = new TextDecoder().decode(bytes.slice(0, bytes.indexOf(0))).trim();
    // A check of the library starts with a place in its own header.
    throw new Failure(line > 0 ? `${message}\n    at rectsum_solution.cpp:${line}` : message.replace(/^\/usr\/.*?failed: /, ""));
  }

  describe(error: unknown): string {
    const leastStack = 4096;
    if (this.program.__stack_pointer.value < leastStack) return "stack overflow";
    if (error instanceof Failure) return error.message;
    if (error instanceof WASIProcExit) return `exit status ${error.code}`;
    return `${this.stderr.text}\n${error}`.trim();
  }
}

/** WebKit's traces have no offsets, and a crash there gets its line only from a sanitizer. */
function offsetsIn(error: unknown): number[] {
  const stack = error instanceof Error ? (error.stack ?? "") : "";
  return [...stack.matchAll(/wasm-function\[\d+\]:(0x[0-9a-f]+)/g)].map(([, offset]) => Number(offset));
}

function candidateOf(module: WebAssembly.Module, copy: number, edit: number): Candidate {
  return ({ matrices: [board, skill], stepLimit }) => {
    const run = new Run(module);
    try {
      const answer = run.solve([board.length, board[0].length, skill.length, ...board.flat(), ...skill.flat()], copy, edit, stepLimit);
      return { answer: Number(answer), steps: run.program.steps() };
    } catch {
      return { steps: run.program.steps() };
    }
  };
}

serve({
  run({ module, problem }) {
    const run = new Run(module as WebAssembly.Module);
    try {
      return { result: `returned\n${run.solve(numbersIn(problem))}`, printed: run.stdout.text };
    } catch (error) {
      return { result: `raised\n${run.describe(error)}`, printed: run.stdout.text, offsets: offsetsIn(error) };
    }
  },
  try: ({ job, module }) => doJob(job, (copy, edit) => candidateOf(module as WebAssembly.Module, copy, edit), sayLine),
});
