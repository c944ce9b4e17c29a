// What package tutor sends and takes, as JSON.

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
  report: Pages;
  failing?: Case;
  problem?: string;
}

interface Lesson {
  remark?: Pages;
  problem?: string;
  board?: Cell[][];
  skills: string[];
  steps?: Pages[];
}

interface Place {
  row: number;
  col: number;
}

/** A problem for a runner, as lines of numbers. */
interface Job {
  source: string;
  problem: Uint8Array<ArrayBuffer>;
}

interface Ending {
  result?: string;
  printed?: string;
  timedOut?: boolean;
  milliseconds?: number;
}

/** What a runner's worker says. After isSpent it must not be used again. */
interface RunnerMessage extends Ending {
  isReady?: boolean;
  isSpent?: boolean;
  cannotLoad?: boolean;
}

/** What the page does for the tutor during a check. */
interface Host {
  run(job: Job, limit: number): Promise<Ending>;
  progress(done: number): void;
  showAccuracy(pages: Pages): void;
}
