// The Go part, in a worker, so that making the largest problems does not freeze the page.

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** @param {string} path from the top of the site */
export async function fetchOwn(path) {
  const response = await fetch(new URL(path, import.meta.url));
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

async function compile() {
  try {
    return await WebAssembly.compile(await (await fetchOwn("rectsum.wasm")).arrayBuffer());
  } catch (error) {
    compiled = undefined; // so that the next question tries again
    throw error;
  }
}

export class Tutor {
  /** @type {Promise<Worker> | undefined} */
  #worker;

  /** Starts the worker, unless it has been started. */
  prepare() {
    compiled ??= compile();
    this.#worker ??= compiled.then((program) => {
      const worker = new Worker(new URL("workers/tutor.js", import.meta.url), { type: "module" });
      worker.addEventListener("error", () => this.stop());
      worker.postMessage({ program });
      return worker;
    });
    this.#worker.catch(() => (this.#worker = undefined));
    return this.#worker;
  }

  /** Ends whatever it is doing, and frees its memory. Questions that are under way get no answer. */
  stop() {
    this.#worker?.then((worker) => worker.terminate(), () => {});
    this.#worker = undefined;
  }

  /**
   * @param {"check" | "quiz" | "diagnose" | "explain"} name
   * @param {unknown} request
   * @param {Host} [host]
   * @returns {Promise<any>}
   */
  async ask(name, request, host) {
    const worker = await this.prepare();
    const { port1: ours, port2: theirs } = new MessageChannel();
    worker.postMessage({ name, json: JSON.stringify(request) }, [theirs]);
    const over = new AbortController();
    return new Promise((resolve, reject) => {
      worker.addEventListener("error", () => reject(new Error("the worker has failed")), { signal: over.signal });
      ours.addEventListener("message", ({ data }) => {
        if (data.job) host?.run(data.job, data.limit).then((ending) => ours.postMessage(JSON.stringify(ending)), reject);
        if (data.done !== undefined) host?.progress(data.done);
        if (data.accuracy) host?.showAccuracy(JSON.parse(data.accuracy));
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
