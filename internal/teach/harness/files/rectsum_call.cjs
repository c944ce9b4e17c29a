// Finds the solution in a file of JavaScript, and calls it. This needs nothing of Node, so the page uses it too.

/**
 * @typedef {{ exports: any }} Module
 * @typedef {((...args: unknown[]) => unknown) & { solution?: any, started?: boolean, classes?: () => any[] }} Judge
 */

/**
 * Returns the source as a script. It has one more line at the top, and none of the learner's lines moves.
 * @param {string} source
 */
exports.scriptOf = (source) => {
  const script = source
    .replace(/^#!.*/, "")
    .replace(/^import\s+(?:\* as )?([^'"]+?)\s+from\s+(['"].*['"])/gm, (_, names, from) =>
      `const ${names.replace(/ as /g, ": ")} = require(${from})`)
    .replace(/^export\s*\{.*\}/gm, "")
    .replace(/^export\s+(default\s+)?/gm, "");
  const classes = [...script.matchAll(/^class\s+([^\s{]+)/gm)].map(([, name]) => name);
  const listClasses = `rectsumJudge.classes = () => [${classes}];`;
  const variable = /^(const|let|var)\s+solution\s*=/m;
  if (variable.test(script)) return `${listClasses} var solution = rectsumJudge;\n${script.replace(variable, "rectsumJudge.solution =")}`;
  const takeName = "try { rectsumJudge.solution = solution; solution = rectsumJudge; } catch {}";
  return `${listClasses} ${takeName}\n${script}\n;if (!rectsumJudge.solution) ${takeName}`;
};

/**
 * Returns the board and the skills, from their lines of numbers.
 * @param {string} text
 */
exports.problemIn = (text) => {
  const [[height], ...rows] = text.trim().split("\n").map((line) => line.split(" ").map(Number));
  return [rows.slice(0, height), rows.slice(height)];
};

/**
 * @param {string} source
 * @param {number[][][]} problem
 * @param {(rectsumJudge: Judge, module: Module) => void} load runs the script with those two names in its scope
 * @param {(word: string, value?: unknown) => never} finish gets the answer or the error
 */
exports.call = (source, problem, load, finish) => {
  // judge takes the solution's name. So if the file tries its solution on an example, that first
  // call gets our problem instead, while the solution's globals are still clean.
  /** @type {Judge} */
  const judge = (...args) => {
    if (judge.started) return judge.solution(...args);
    if (typeof judge.solution !== "function") finish("missing");
    if (!takesTwo(judge.solution)) finish("unfit");
    judge.started = true;
    let answer;
    try {
      answer = Reflect.apply(judge.solution, undefined, problem); // so that a trace does not name judge
    } catch (error) {
      finish("raised", error);
    }
    if (answer instanceof Promise) return answer.then((value) => finish("returned", value), (error) => finish("raised", error));
    return finish("returned", answer);
  };

  /** @type {Module} */
  const module = { exports: {} };
  try {
    load(judge, module);
  } catch (error) {
    const ownMainLacksInput = judge.solution && /stdin|readFileSync/.test(source) && Object(error).code !== "MODULE_NOT_FOUND";
    if (!ownMainLacksInput) finish("unloadable", error);
  }
  judge.solution ??= methodAmong(judge.classes?.() ?? []) ?? module.exports.solution ?? module.exports;
  if (!judge.started) judge();
};

/** @param {Function} solution whose length leaves out parameters with defaults, and the rest */
function takesTwo(solution) {
  if (solution.length !== 1) return solution.length <= 2;
  return /^[^)]*,|\barguments\b/.test(String(solution));
}

/** @param {any[]} classes */
function methodAmong(classes) {
  for (const owner of classes) {
    if (owner.solution) return owner.solution.bind(owner);
    if (owner.prototype.solution) return owner.prototype.solution.bind(new owner());
  }
}
