// Runs a JavaScript solution in the command's own harness, with stand-ins for the little that it takes from Node.
// The solution is the body of a new function for each problem, so its globals are fresh.

(() => {
  const copy = "rectsum_solution.js";
  const tell = postMessage.bind(globalThis);
  const evaluate = eval; // oxlint-disable-line no-eval -- running the learner's code is the purpose
  const ownGlobals = new Set(Object.keys(globalThis));

  /** @type {Function} */
  let harness;
  /** @type {unknown[]} */
  let lastPrinted = [];
  /** @type {(result: string) => void} */
  let finish = () => {};

  for (const name of Object.keys(console)) {
    Reflect.set(console, name, (/** @type {unknown[]} */ ...values) => void (lastPrinted = values));
  }

  /** @param {any} value */
  function inspect(value) {
    return typeof value === "object" || typeof value === "string" ? JSON.stringify(value) : String(value);
  }

  /** @param {string} name */
  function refuseModule(name) {
    throw new Error(`Cannot find module '${name}'`);
  }

  function standInForVM() {
    /** @type {(name: string) => unknown} */
    let lookUp = () => undefined;
    class Script {
      /** @param {string} text whose first line is the harness's own, and so must take no number */
      constructor(text) {
        this.body = `(function () { ${text.replace("\n", " ")}\n;return (name) => eval(name); })\n//# sourceURL=${copy}`;
      }

      runInThisContext() {
        lookUp = evaluate(this.body)();
      }
    }
    return { Script, runInThisContext: (/** @type {string} */ name) => lookUp(name) };
  }

  /** @param {Job} job */
  function run({ source, problem }) {
    for (const name of Object.keys(globalThis)) {
      if (!ownGlobals.has(name)) Reflect.deleteProperty(globalThis, name);
    }
    lastPrinted = [];
    let isOver = false;
    /** @param {string} result */
    const finishOwn = (result) => {
      const printed = lastPrinted.filter((value) => typeof value !== "object").map(String).join(" ");
      if (!isOver) tell({ result, printed });
      isOver = true;
    };
    finish = finishOwn;
    /** @type {Record<string, object>} */
    const modules = {
      fs: {
        readFileSync: (/** @type {string | 0} */ file) => (file === 0 ? new TextDecoder().decode(problem) : source),
        writeFileSync: (/** @type {string} */ _, /** @type {string} */ result) => finishOwn(result),
      },
      module: { createRequire: () => refuseModule },
      path: { dirname: () => "" },
      util: { inspect },
      vm: standInForVM(),
    };
    const exit = () => {
      throw new Error("the run is over");
    };
    try {
      harness((/** @type {string} */ name) => modules[name], { argv: ["", "", copy, copy, ""], exit });
    } catch (error) {
      finishOwn(`raised\n${error}`);
    }
  }

  addEventListener("unhandledrejection", (event) => event.preventDefault()); // the exit of a solution that is async
  addEventListener("error", (event) => finish(`raised\n${event.message}`));
  addEventListener("message", ({ data }) => {
    if (!data.harness) return run(data);
    harness = new Function("require", "process", data.harness);
    tell({ isReady: true });
  });
})();
