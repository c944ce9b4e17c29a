// Runs the Go program. Each question comes with a port of its own, for its answer and for what it needs on the way.

import "./wasm_exec.js";

let started: Promise<void>;

async function start(program: WebAssembly.Module): Promise<void> {
  const go = new Go();
  const ended = go.run(await WebAssembly.instantiate(program, go.importObject));
  ended.finally(() => reportError(new Error("the Go program has ended")));
}

function hostOn(port: MessagePort): object {
  return {
    progress: (done: number) => port.postMessage({ done }),
    show: (shown: string) => port.postMessage({ shown }),
    ask(json: string, problem: Uint8Array<ArrayBuffer>) {
      port.postMessage({ request: { ...JSON.parse(json), problem } }, [problem.buffer]);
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
