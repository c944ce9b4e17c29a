// What package tutor sends and takes, as JSON, and what the workers add to that.

type Language = "Python" | "JavaScript" | "Java" | "C++";

interface Submission {
  language: Language;
  source: string;
}

interface Cell {
  text: string;
  tint?: "good" | "bad" | "marked" | "faint";
}

interface Block {
  level?: number;
  text?: string;
  quote?: string[];
  tables?: { caption?: string; rows: Cell[][] }[];
}

/** One text in each language, by its code. */
type Pages = Record<string, Block[]>;

interface Case {
  board: string;
  skill: string;
  answer: number;
}

interface Judgement {
  verdict: string;
  doing?: "largest" | "cause" | "line";
  mistakes?: string[];
  summary: Pages;
  lines?: number[];
  change?: Pages;
  mended?: string;
  details?: Pages;
  failing?: Case;
  problem?: string;
}

interface Step {
  stage: string;
  pages: Pages;
}

interface Lesson {
  remark?: Pages;
  problem?: string;
  board?: Cell[][];
  skills: string[];
  steps?: Step[];
}

interface Place {
  row: number;
  col: number;
}

/** A problem, as lines of numbers, for a source or for a program that Clang has built. */
interface RunRequest {
  kind: "run";
  source: string;
  program?: number;
  problem: Uint8Array<ArrayBuffer>;
}

/** A job of package mend, for copies that are texts or that lie in a program. */
interface TryRequest {
  kind: "try";
  job: string;
  copies: string[];
  program?: number;
}

interface CompileRequest {
  kind: "compile";
  files: Record<string, string>;
  args: string[];
}

interface LocateRequest {
  kind: "locate";
  program: number;
  offsets?: number[];
}

/** The page adds the module of a request's program. */
type WorkerRequest = (RunRequest | TryRequest | CompileRequest | LocateRequest) & { milliseconds: number; module?: WebAssembly.Module };

/** After isSpent the worker must not be used again. */
interface Reply {
  result?: string;
  printed?: string;
  timedOut?: boolean;
  isSpent?: boolean;
  milliseconds?: number;
  program?: number;
  module?: WebAssembly.Module;
  offsets?: number[];
  fault?: { line: number; words: [string, string]; isRefusal: boolean };
}

/** What a worker says. A line of a job, and the progress of its loading, do not end a request. */
interface WorkerMessage extends Reply {
  line?: string;
  loaded?: number;
  isReady?: boolean;
  cannotLoad?: boolean;
}

/** What the page does for the tutor during a check. */
interface Host {
  ask(request: WorkerRequest): Promise<Reply>;
  progress(done: number): void;
  show(judgement: Judgement): void;
}

/** The bundler gives these files as text. */
declare module "*.py" {
  const text: string;
  export default text;
}
