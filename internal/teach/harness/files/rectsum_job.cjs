// Does a job of trials, in whatever language its copies are run. Package mend describes the job, and what is printed for it.
const { problemIn } = require("./rectsum_call.cjs");

/**
 * @typedef {{ want: number, stepLimit: number, matrices: number[][][] }} Problem
 * @typedef {(problem: Problem) => { answer?: number, steps: number }} Candidate
 */

/**
 * @param {string} job
 * @param {(copy: number, edit: number) => Candidate} candidateOf throws if the copy does not build
 * @param {(line: string) => void} print
 */
exports.doJob = (job, candidateOf, print) => {
  const lines = job.split("\n");
  const nextNumbers = () => (lines.shift() ?? "").split(" ").map(Number);
  const [isThorough, count] = nextNumbers();
  const problems = Array.from({ length: count }, () => {
    const [want, stepLimit] = nextNumbers();
    const [height, , skills] = lines[0].split(" ").map(Number);
    return { want, stepLimit, matrices: problemIn(lines.splice(0, 1 + height + skills).join("\n")) };
  });
  for (let [left] = nextNumbers(); left > 0; left--) {
    const [copy, edit] = nextNumbers();
    let candidate;
    try {
      candidate = candidateOf(copy, edit);
    } catch {
      candidate = () => ({ steps: 0 });
    }
    print(`rectsum ${trial(candidate, problems, isThorough === 1)}\n`);
  }
};

/**
 * @param {Candidate} candidate
 * @param {Problem[]} problems
 * @param {boolean} isThorough
 */
function trial(candidate, problems, isThorough) {
  let allSteps = 0;
  const answers = [];
  for (const problem of problems) {
    const { answer, steps } = candidate(problem);
    allSteps += steps;
    answers.push(answer ?? "x");
    if (answer === undefined || (answer !== problem.want && !isThorough)) break;
  }
  return [allSteps, ...answers].join(" ");
}
