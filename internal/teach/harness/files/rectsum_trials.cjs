// Tries many copies of a JavaScript solution. Package mend describes the job, and what is printed for it.
// Under Node the job is on standard input. Arguments: the copies as JSON, the user's own file.
const { call, problemIn, scriptOf } = require("./rectsum_call.cjs");

/** scope has the names that a copy may take from its host, such as require. */
function tryAll(job, copies, scope, print) {
  const lines = job.split("\n");
  const nextNumbers = () => lines.shift().split(" ").map(Number);
  const [isThorough, count] = nextNumbers();
  const problems = Array.from({ length: count }, () => {
    const [want, stepLimit] = nextNumbers();
    const [height, , skills] = lines[0].split(" ").map(Number);
    return { want, stepLimit, matrices: problemIn(lines.splice(0, 1 + height + skills).join("\n")) };
  });
  for (let [left] = nextNumbers(); left > 0; left--) {
    const [copy] = nextNumbers();
    print(`rectsum ${trial(copies[copy], scope, problems, isThorough).join(" ")}\n`);
  }
}

/** Returns the steps taken, and then the answers. */
function trial(source, scope, problems, isThorough) {
  let script;
  try {
    script = new Function("rectsumJudge", "rectsumStep", "module", "exports", ...Object.keys(scope), `{${scriptOf(source)}\n}`);
  } catch {
    return [0, "x"];
  }
  const printed = [0];
  for (const problem of problems) {
    const { answer, steps } = runOnce(source, script, scope, problem);
    printed[0] += steps;
    printed.push(answer);
    if (answer === "x" || (answer !== problem.want && !isThorough)) break;
  }
  return printed;
}

function runOnce(source, script, scope, { matrices, stepLimit }) {
  const globalsBefore = Object.keys(globalThis);
  const end = { answer: undefined, steps: 0 };
  function step() {
    if (++end.steps > stepLimit) throw end;
    return false;
  }
  function finish(word, value) {
    const isNumber = word === "returned" && (Number.isSafeInteger(value) || typeof value === "bigint");
    end.answer ??= isNumber ? Number(value) : "x";
    throw end;
  }
  const load = (judge, module) => script(judge, step, module, module.exports, ...Object.values(scope));
  try {
    call(source, matrices.map((matrix) => matrix.map((row) => [...row])), load, finish);
  } catch {
    // Every run ends so.
  }
  for (const name of Object.keys(globalThis).slice(globalsBefore.length)) delete globalThis[name];
  return { answer: end.answer ?? "x", steps: end.steps };
}

exports.tryAll = tryAll;

if (require.main === module) {
  const { readFileSync, writeSync } = require("fs");
  const [copiesPath, original] = process.argv.splice(2);
  const job = readFileSync(0, "utf8");
  const copies = JSON.parse(readFileSync(copiesPath, "utf8"));
  for (const name of Object.keys(console)) console[name] = () => {};
  process.stdout.write = process.stderr.write = () => true;
  process.on("unhandledRejection", () => {});
  const { exit } = process;
  process.exit = () => {
    throw new Error("exit");
  };
  tryAll(job, copies, { require: require("module").createRequire(original) }, (line) => writeSync(1, line));
  exit(0);
}
