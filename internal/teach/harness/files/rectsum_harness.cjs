// Calls a JavaScript solution. Arguments: the solution, the user's own file, the result file.
// The page for learners runs this too, with stand-ins for what it takes from Node.
const fs = require("fs");
const { createRequire } = require("module");
const vm = require("vm");

const [path, original, resultPath] = process.argv.splice(2);
const [[height], ...rows] = fs.readFileSync(0, "utf8").trim().split("\n").map((line) => line.split(" ").map(Number));

function finish(word, text = "") {
  fs.writeFileSync(resultPath, `${word}\n${text}`);
  process.exit(0);
}

function describe(error) {
  const isShown = (line) => !/^\s+at |@/.test(line) || line.includes(path);
  const stack = String(error?.stack ?? error);
  const whole = stack.includes(error?.message ?? "") ? stack : `${error}\n${stack}`; // only V8 puts the message there
  return whole.split("\n").filter((line, i) => i === 0 || isShown(line)).slice(0, 12).join("\n") + blameIndex(error);
}

// d[-1] is undefined and no error, so the error of d[-1][0] does not say which index was bad.
// This keeps where the latest such read was.
let negativeRead;
Object.defineProperty(Array.prototype, -1, {
  configurable: true,
  get() {
    negativeRead = new Error();
  },
  set(value) {
    Object.defineProperty(this, -1, { value, writable: true, enumerable: true, configurable: true });
  },
});

function placeOf(error) {
  const frame = String(error?.stack).split("\n").find((line) => /^\s+at /.test(line) && line.includes(path));
  return frame?.match(/:(\d+):(\d+)\)?$/)?.slice(1).map(Number) ?? [];
}

function blameIndex(error) {
  const [line, start] = placeOf(negativeRead);
  const [errorLine, end] = placeOf(error);
  const between = source.split("\n")[line - 1]?.slice(start - 1, end - 1);
  return line && line === errorLine && /^\[[^\]]*\]$/.test(between) ? `\n${between} is the index -1` : "";
}

// judge takes the solution's name. So if the file tries its solution on an example, that first
// call gets our problem instead, while the solution's globals are still clean.
function judge(...args) {
  if (judge.started) return judge.solution(...args);
  if (typeof judge.solution !== "function") finish("missing");
  if (!takesTwo(judge.solution)) finish("unfit");
  judge.started = true;
  try {
    const answer = judge.solution(rows.slice(0, height), rows.slice(height));
    if (answer instanceof Promise) return answer.then(report, (error) => finish("raised", describe(error)));
    report(answer);
  } catch (error) {
    finish("raised", describe(error));
  }
}

// Its length leaves out parameters with defaults, and the rest.
function takesTwo(solution) {
  const mayTakeMore = /^[^)]*,|\barguments\b/.test(String(solution));
  return solution.length === 1 ? mayTakeMore : solution.length <= 2;
}

function report(answer) {
  finish("returned", typeof answer === "bigint" ? answer : require("util").inspect(answer));
}

// This puts one line before the user's, and moves none of theirs.
function adapt(source) {
  const script = source
    .replace(/^#!.*/, "")
    .replace(/^import\s+(?:\* as )?([^'"]+?)\s+from\s+(['"].*['"])/gm, (_, names, from) =>
      `const ${names.replace(/ as /g, ": ")} = require(${from})`)
    .replace(/^export\s*\{.*\}/gm, "")
    .replace(/^export\s+(default\s+)?/gm, "");
  const variable = /^(const|let|var)\s+solution\s*=/m;
  if (variable.test(script)) return `var solution = rectsumJudge;\n${script.replace(variable, "rectsumJudge.solution =")}`;
  const takeName = "try { rectsumJudge.solution = solution; solution = rectsumJudge; } catch {}";
  return `${takeName}\n${script}\n;if (!rectsumJudge.solution) ${takeName}`;
}

function method() {
  for (const [, name] of source.matchAll(/^(?:export\s+)?(?:default\s+)?class\s+([^\s{]+)/gm)) {
    const owner = vm.runInThisContext(name);
    if (owner.solution) return owner.solution.bind(owner);
    if (owner.prototype.solution) return owner.prototype.solution.bind(new owner());
  }
}

const source = fs.readFileSync(path, "utf8");
const own = { exports: {} };
try {
  const scope = { rectsumJudge: judge, require: createRequire(original), module: own, exports: own.exports };
  Object.assign(globalThis, scope, { __filename: original, __dirname: require("path").dirname(original) });
  new vm.Script(adapt(source), { filename: path, lineOffset: -1 }).runInThisContext({ displayErrors: false });
} catch (error) {
  const ownMainLacksInput = judge.solution && /stdin|readFileSync/.test(source) && error?.code !== "MODULE_NOT_FOUND";
  if (!ownMainLacksInput) finish("unloadable", describe(error));
}
judge.solution ??= method() ?? own.exports.solution ?? own.exports;
if (!judge.started) judge();
