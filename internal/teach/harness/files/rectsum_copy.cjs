// Runs a copy of a JavaScript solution again and again, with fresh globals. This needs nothing of Node, so the page uses it too.
const { call, scriptOf } = require("./rectsum_call.cjs");

/**
 * @param {string} source whose loops call rectsumStep
 * @param {Record<string, unknown>} scope has the names that the copy may take from its host, such as require
 * @returns {import("./rectsum_job.cjs").Candidate}
 */
exports.candidateOf = (source, scope) => {
  // In a function of its own, the script may declare the names of the scope anew.
  const script = new Function("rectsumJudge", "rectsumStep", "module", "exports", ...Object.keys(scope), `(function () {${scriptOf(source)}\n})()`);
  return ({ matrices, stepLimit }) => {
    const globalsBefore = Object.keys(globalThis).length;
    /** @type {{ isOver?: boolean, answer?: number, steps: number }} */
    const end = { steps: 0 };
    function step() {
      if (++end.steps > stepLimit) throw end;
      return false;
    }
    /** @type {(word: string, value?: unknown) => never} */
    const finish = (word, value) => {
      const isNumber = word === "returned" && (Number.isSafeInteger(value) || typeof value === "bigint");
      if (isNumber && !end.isOver) end.answer = Number(value);
      end.isOver = true;
      throw end;
    };
    const problem = matrices.map((matrix) => matrix.map((row) => [...row]));
    try {
      call(source, problem, (judge, module) => script(judge, step, module, module.exports, ...Object.values(scope)), finish);
    } catch {
      // Every run ends so.
    }
    for (const name of Object.keys(globalThis).slice(globalsBefore)) Reflect.deleteProperty(globalThis, name);
    return end;
  };
};
