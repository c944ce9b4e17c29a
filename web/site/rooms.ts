// Opens the worker of each language.

import { make } from "./dom.ts";
import { fetchOwn } from "./tutor.ts";

/** A worker, as far as a Runner needs one. */
export interface Room {
  send(request: WorkerRequest): void;
  end(): void;
}

export type Listener = (message: WorkerMessage) => void;
export type Opener = (hear: Listener) => Promise<Room>;

const died: WorkerMessage = { result: "raised\nout of memory", isSpent: true, cannotLoad: true };

/** A worker that starts from a blob is bound by the page's own policy, which lets nothing leave the origin. */
function inWorker(path: string): Opener {
  return async (hear) => {
    const script = `import ${JSON.stringify(new URL(path, import.meta.url))};`;
    const worker = new Worker(URL.createObjectURL(new Blob([script], { type: "text/javascript" })), { type: "module" });
    worker.addEventListener("message", ({ data }) => hear(data));
    worker.addEventListener("error", () => hear(died));
    return { send: (request) => worker.postMessage(request), end: () => worker.terminate() };
  };
}

/**
 * When JavaScript runs out of memory, its whole process dies. A sandboxed frame has a process of its own,
 * so the page lives on, and learns of it because the frame stops answering.
 */
function inSandbox(path: string): Opener {
  const pingEvery = 250;
  const mostUnanswered = 12;
  return async (hear) => {
    const script = await (await fetchOwn(path)).text();
    const frame = make("iframe", { src: new URL("sandbox.html", import.meta.url).href, hidden: true });
    frame.sandbox.add("allow-scripts");
    const { port1: ours, port2: theirs } = new MessageChannel();
    let unanswered = 0;
    let pinging = 0;
    ours.addEventListener("message", ({ data }) => {
      unanswered = 0;
      if (data !== "pong") hear(data);
    });
    ours.start();
    frame.addEventListener("load", () => {
      frame.contentWindow?.postMessage(script, "*", [theirs]);
      pinging = setInterval(() => {
        ours.postMessage("ping");
        if (++unanswered > mostUnanswered) hear(died);
      }, pingEvery);
    }, { once: true });
    document.body.append(frame);
    return {
      send: (request) => ours.postMessage(request),
      end() {
        clearInterval(pinging);
        ours.close();
        frame.remove();
      },
    };
  };
}

export const openPython = inWorker("workers/python.js");
export const openJavaScript = inSandbox("workers/javascript.js");
export const openJava = inSandbox("workers/java.js");
export const openCpp = inWorker("workers/cpp.js");
export const openClang = inWorker("workers/clang.js");
