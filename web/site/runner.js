// Runs a solution on one problem at a time, in a worker that is thrown away if it runs too long or dies.

import { make } from "./dom.js";
import { fetchOwn } from "./tutor.js";

/**
 * A worker, as far as a Runner needs one.
 * @typedef {{ send(job: Job): void, end(): void }} Room
 * @typedef {(message: RunnerMessage) => void} Listener
 */

export class CannotLoad extends Error {}

/** @type {RunnerMessage} */
const outOfMemory = { result: "raised\nout of memory", isSpent: true };

/** @param {Listener} hear */
async function openPython(hear) {
  // A worker that starts from a blob is bound by the page's own policy, which lets nothing leave the origin.
  const script = new URL("workers/python.js", import.meta.url);
  const blob = new Blob([`import ${JSON.stringify(script)};`], { type: "text/javascript" });
  const worker = new Worker(URL.createObjectURL(blob), { type: "module" });
  worker.addEventListener("message", ({ data }) => hear(data));
  worker.addEventListener("error", () => hear({ ...outOfMemory, cannotLoad: true }));
  return { send: (/** @type {Job} */ job) => worker.postMessage(job, [job.problem.buffer]), end: () => worker.terminate() };
}

/**
 * When JavaScript runs out of memory, its whole process dies. A sandboxed frame has a process of its own,
 * so the page lives on, and learns of it because the frame stops answering.
 * @param {Listener} hear
 */
async function openJavaScript(hear) {
  const pingEvery = 250;
  const mostUnanswered = 12;
  const textOf = async (/** @type {string} */ name) => (await fetchOwn(`workers/${name}`)).text();
  const [script, harness] = await Promise.all([textOf("javascript.js"), textOf("rectsum_harness.cjs")]);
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
    frame.contentWindow?.postMessage({ script, harness }, "*", [theirs]);
    pinging = setInterval(() => {
      ours.postMessage("ping");
      if (++unanswered > mostUnanswered) hear({ ...outOfMemory, cannotLoad: true });
    }, pingEvery);
  }, { once: true });
  document.body.append(frame);
  return {
    send: (/** @type {Job} */ job) => ours.postMessage(job, [job.problem.buffer]),
    end() {
      clearInterval(pinging);
      ours.close();
      frame.remove();
    },
  };
}

export class Runner {
  #open;
  /** @type {Promise<Room> | undefined} */
  #room;
  /** @type {Listener | undefined} the one who waits, if it is loading or running */
  #waiting;
  isLoaded = false;

  /** @param {string} language */
  constructor(language) {
    this.#open = language === "Python" ? openPython : openJavaScript;
  }

  /** Loads the language, unless that is done. If it is stopped, it never ends. */
  async prepare() {
    await (this.#room ?? this.#load());
  }

  /**
   * It must have been prepared. If it is stopped, it never ends.
   * @param {Job} job
   * @param {number} limit in milliseconds
   * @returns {Promise<Ending>}
   */
  async run(job, limit) {
    const started = performance.now();
    const ended = this.#nextMessage();
    const waiting = this.#waiting;
    const timer = setTimeout(() => waiting?.({ timedOut: true, isSpent: true }), limit);
    this.#room?.then((room) => room.send(job));
    const ending = await ended;
    clearTimeout(timer);
    if (ending.isSpent) this.#discard();
    return { ...ending, milliseconds: performance.now() - started };
  }

  /** Ends a run or a loading that is under way. */
  stop() {
    if (this.#waiting) this.#discard();
  }

  async #load() {
    const ready = this.#nextMessage();
    const opening = this.#open((message) => {
      if (this.#room !== opening) return;
      if (this.#waiting) this.#waiting(message);
      else if (message.isSpent) this.#discard();
    });
    this.#room = opening;
    opening.catch(() => this.#waiting?.({ cannotLoad: true }));
    if (!(await ready).isReady) {
      this.#discard();
      throw new CannotLoad();
    }
    this.isLoaded = true;
  }

  /** @returns {Promise<RunnerMessage>} */
  #nextMessage() {
    return new Promise((resolve) => {
      /** @type {Listener} */
      const waiting = (message) => {
        if (this.#waiting !== waiting) return;
        this.#waiting = undefined;
        resolve(message);
      };
      this.#waiting = waiting;
    });
  }

  #discard() {
    this.#room?.then((room) => room.end(), () => {});
    this.#room = undefined;
    this.#waiting = undefined;
    this.isLoaded = false;
  }
}
