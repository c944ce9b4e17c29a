// The Go part, in a worker, so that making the largest problems does not freeze the page.

import { find } from "./dom.ts";

const loading = find("loading", HTMLElement);
const trouble = find("trouble", HTMLElement);

let compiled: Promise<WebAssembly.Module> | undefined;

/** The path is from the top of the site. */
export async function fetchOwn(path: string): Promise<Response> {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

async function compile(): Promise<WebAssembly.Module> {
  loading.hidden = false;
  trouble.hidden = true;
  try {
    return await WebAssembly.compile(await (await fetchOwn("rectsum.wasm")).arrayBuffer());
  } catch (error) {
    compiled = undefined; // so that the next question tries again
    trouble.hidden = false;
    throw error;
  } finally {
    loading.hidden = true;
  }
}

export class Tutor {
  #worker?: Promise<Worker>;

  /** Starts the worker, unless it has been started. */
  prepare(): Promise<Worker> {
    compiled ??= compile();
    this.#worker ??= compiled.then((program) => {
      const worker = new Worker(new URL("workers/tutor.js", import.meta.url), { type: "module" });
      worker.addEventListener("error", () => {
        trouble.hidden = false;
        this.stop();
      });
      worker.postMessage({ program });
      return worker;
    });
    this.#worker.catch(() => (this.#worker = undefined));
    return this.#worker;
  }

  /** Ends whatever it is doing, and frees its memory. Questions that are under way get no answer. */
  stop(): void {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
  }

  async ask<Answer>(name: "check" | "explain", question: unknown, host?: Host): Promise<Answer> {
    const worker = await this.prepare();
    const { port1: ours, port2: theirs } = new MessageChannel();
    worker.postMessage({ name, json: JSON.stringify(question) }, [theirs]);
    const over = new AbortController();
    return new Promise<Answer>((resolve, reject) => {
      worker.addEventListener("error", () => reject(new Error("the worker has failed")), { signal: over.signal });
      ours.addEventListener("message", ({ data }) => {
        trouble.hidden = true;
        if (data.request) host?.ask(data.request).then((reply) => ours.postMessage(JSON.stringify(reply)), reject);
        if (data.done !== undefined) host?.progress(data.done);
        if (data.shown) host?.show(JSON.parse(data.shown));
        if (data.answer) resolve(JSON.parse(data.answer));
        if (data.failure) reject(new Error(data.failure));
      });
      ours.start();
    }).finally(() => {
      over.abort();
      ours.close();
    });
  }
}
