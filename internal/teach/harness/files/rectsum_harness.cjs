// Calls a JavaScript solution. Arguments: the solution, the user's own file, the result file.
const fs = require("fs");
const { createRequire } = require("module");
const { dirname } = require("path");
const { inspect } = require("util");
const vm = require("vm");
const { call, problemIn, scriptOf } = require("./rectsum_call.cjs");
const { describe } = require("./rectsum_errors.cjs");

const [path, original, resultPath] = process.argv.splice(2);
const source = fs.readFileSync(path, "utf8");

/**
 * @param {unknown} rectsumJudge
 * @param {{ exports: unknown }} module
 */
function load(rectsumJudge, module) {
  Object.assign(globalThis, { rectsumJudge, module, exports: module.exports });
  Object.assign(globalThis, { require: createRequire(original), __filename: original, __dirname: dirname(original) });
  new vm.Script(scriptOf(source), { filename: path, lineOffset: -1 }).runInThisContext({ displayErrors: false });
}

/**
 * @param {string} word
 * @param {unknown} value
 * @returns {never}
 */
function finish(word, value) {
  const answer = typeof value === "bigint" ? value : inspect(value);
  fs.writeFileSync(resultPath, `${word}\n${word === "returned" ? answer : describe(value, source, path)}`);
  process.exit(0);
}

call(source, problemIn(fs.readFileSync(0, "utf8")), load, finish);
