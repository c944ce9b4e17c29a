// Runs the Go program. Each question comes with a port of its own, for its answer and for what it needs on the way.

import "./wasm_exec.js";

/** @type {Promise<void>} */
let started;

/** @param {WebAssembly.Module} program */
async function start(program) {
  const go = new Go();
  const ended = go.run(await WebAssembly.instantiate(program, go.importObject));
  ended.finally(() => reportError(new Error("the Go program has ended")));
}

/** @param {MessagePort} port */
function hostOn(port) {
  return {
    progress: (/** @type {number} */ done) => port.postMessage({ done }),
    showAccuracy: (/** @type {string} */ accuracy) => port.postMessage({ accuracy }),
    /**
     * @param {string} source
     * @param {Uint8Array<ArrayBuffer>} problem
     * @param {number} limit
     */
    run(source, problem, limit) {
      port.postMessage({ job: { source, problem }, limit }, [problem.buffer]);
      return new Promise((resolve) => port.addEventListener("message", ({ data }) => resolve(data), { once: true }));
    },
  };
}

addEventListener("message", async ({ data, ports: [port] }) => {
  if (data.program) {
    started = start(data.program);
    return;
  }
  port.start();
  try {
    await started;
    port.postMessage({ answer: await askTutor(data.name, data.json, hostOn(port)) });
  } catch (error) {
    port.postMessage({ failure: String(error) });
  }
});
