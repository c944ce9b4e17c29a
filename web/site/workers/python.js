// Runs a Python solution with Pyodide.

/** @param {string} path */
const own = (path) => new URL(path, import.meta.url).href;

/** @param {string} name */
async function textOf(name) {
  const response = await fetch(own(name));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response.text();
}

async function load() {
  /** @type {typeof import("pyodide")} */
  const { loadPyodide } = await import(own("../pyodide/pyodide.mjs"));
  const python = await loadPyodide({ indexURL: own("../pyodide/") });
  const names = ["rectsum_harness.py", "rectsum_page.py"];
  await Promise.all(names.map(async (name) => python.FS.writeFile(name, await textOf(name))));
  const { judge } = python.pyimport("rectsum_page");
  addEventListener("message", (/** @type {MessageEvent<Job>} */ { data: { source, problem } }) => {
    try {
      python.FS.writeFile("problem", problem);
      postMessage(JSON.parse(judge(source)));
    } catch (error) {
      postMessage({ result: `raised\n${error}`, isSpent: true }); // Python itself has died, as from too deep a recursion
    }
  });
}

// If its WebAssembly cannot be fetched, Pyodide only warns, and its promise stays open.
console.warn = (message) => {
  if (String(message).includes("instantiation failed")) postMessage({ cannotLoad: true });
};
addEventListener("unhandledrejection", (event) => event.preventDefault()); // those of the same failed fetches

load().then(() => postMessage({ isReady: true }), () => postMessage({ cannotLoad: true }));
