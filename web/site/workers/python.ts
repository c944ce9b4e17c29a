// Runs a Python solution with Pyodide.

import harness from "../../../internal/teach/harness/files/rectsum_harness.py";
import trials from "../../../internal/teach/harness/files/rectsum_trials.py";
import page from "./rectsum_page.py";
import { say, sayLine, serve } from "./serve.ts";

async function load(): Promise<void> {
  const indexURL = new URL("../pyodide/", import.meta.url).href;
  const { loadPyodide }: typeof import("pyodide") = await import(`${indexURL}pyodide.mjs`);
  const python = await loadPyodide({ indexURL });
  for (const [name, text] of Object.entries({ harness, trials, page })) python.FS.writeFile(`rectsum_${name}.py`, text);
  const { judge, try_all: tryAll } = python.pyimport("rectsum_page");
  serve({
    run({ source, problem }) {
      python.FS.writeFile("problem", problem);
      return JSON.parse(judge(source));
    },
    try: ({ job, copies }) => tryAll(job, JSON.stringify(copies), sayLine),
  });
}

// If its WebAssembly cannot be fetched, Pyodide only warns, and its promise stays open.
console.warn = (message) => {
  if (String(message).includes("instantiation failed")) say({ cannotLoad: true });
};
addEventListener("unhandledrejection", (event) => event.preventDefault()); // those of the same failed fetches

load().catch(() => say({ cannotLoad: true }));
